#include "app/gui/items/samples_panel.h"
#include "core/support/files.h"
#include "tests/gui/driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QScrollBar>
#include <QToolBar>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string example = sourcePath("resources/examples/support-desk.keyloom.json");

void useSmallScreen(Driver& user) {
    user.window().resize(1280, 700);
    user.settle();
}

QWidget* openDialog() {
    for (QWidget* window : QApplication::topLevelWidgets())
        if (window->isVisible() && !qobject_cast<QMainWindow*>(window))
            return window;
    return nullptr;
}

/// Claims every key, as a line edit on X11 claims Ctrl+E.
class GreedyField : public QLineEdit {
public:
    using QLineEdit::QLineEdit;

    bool event(QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride)
            return QLineEdit::event(event);
        event->accept();
        return true;
    }
};

QStringList mnemonicClashes(const QList<QAction*>& actions) {
    QStringList clashes;
    QHash<QKeySequence, QString> taken;
    for (const QAction* action : actions) {
        const QKeySequence key = QKeySequence::mnemonic(action->text());
        if (!key.isEmpty() && taken.contains(key))
            clashes << taken[key] + " and " + action->text();
        taken[key] = action->text();
        if (action->menu())
            clashes += mnemonicClashes(action->menu()->actions());
    }
    return clashes;
}

/// Controls on show that take the keyboard, and that a screen reader can't name.
QStringList unnamedControls(QWidget& root) {
    QStringList unnamed;
    for (QWidget* widget : root.findChildren<QWidget*>()) {
        const auto* button = qobject_cast<QAbstractButton*>(widget);
        const bool isControl =
            button || ((widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy());
        if (!widget->isVisible() || !isControl)
            continue;
        if (widget->accessibleName().isEmpty() && (!button || button->text().isEmpty()))
            unnamed << root.windowTitle() + ": " + widget->metaObject()->className() + " in " +
                           widget->parentWidget()->metaObject()->className();
    }
    return unnamed;
}

/// Under every tab, and every tab within those.
QStringList unnamedUnderTabs(Driver& user, QWidget& root, QList<QTabBar*> outer = {}) {
    QStringList unnamed = unnamedControls(root);
    QList<QTabBar*> bars = root.findChildren<QTabBar*>();
    bars.removeIf([&](QTabBar* bar) { return !bar->isVisible() || outer.contains(bar); });
    outer += bars;
    for (QTabBar* bar : bars) {
        for (int tab = bar->count(); tab-- > 0;) {
            bar->setCurrentIndex(tab);
            user.settle();
            unnamed += unnamedUnderTabs(user, root, outer);
        }
    }
    unnamed.removeDuplicates();
    return unnamed;
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void givesEachCommandItsOwnKeys() {
        Driver user;
        QCOMPARE(mnemonicClashes(user.window().menuBar()->actions()).join('\n'), "");
        QList<QKeySequence> taken;
        for (const QAction* action : user.window().commands().all()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(!taken.contains(keys), qPrintable(action->text()));
                taken << keys;
            }
        }
    }

    void keepsShortcutsInATextField() {
        Driver user;
        user.press("Ctrl+N");
        auto* field = new GreedyField(&user.workspace());
        field->show();
        field->setFocus();
        user.press("Ctrl+E");
        QCOMPARE(user.model().entities.size(), 1U);
        field->setFocus();
        user.press("Ctrl+Z");
        QCOMPARE(user.model().entities.size(), 1U);
    }

    void fitsTheToolBarOnASmallScreen() {
        Driver user;
        user.open(example);
        useSmallScreen(user);
        QVERIFY(user.window().findChild<QToolBar*>()->sizeHint().width() <= 1280);
        for (const char* button : {"Design keys…", "Migration…"}) {
            user.click(button);
            QWidget* dialog = openDialog();
            QVERIFY(dialog);
            dialog->close();
            user.settle();
        }
    }

    void givesCostAndCodeTheRoomOfTheItems() {
        Driver user;
        user.open(example);
        useSmallScreen(user);
        const QWidget& samples = user.workspace().samples();
        const int height = samples.height();
        for (const char* keys : {"Ctrl+6", "Ctrl+7"}) {
            user.press(keys);
            QVERIFY(samples.visibleRegion().isEmpty());
            user.press("Ctrl+3");
            QVERIFY(!samples.visibleRegion().isEmpty());
            user.press("Ctrl+2");
            QCOMPARE(samples.height(), height);
        }
        user.press("Ctrl+7");
        user.press("F8");
        user.press("F9");
        QVERIFY(!user.find("Example").visibleRegion().isEmpty());
    }

    void growsTheChartAndTheTreeWithTheModel() {
        Driver user;
        user.press("Ctrl+N");
        for (int entity = 0; entity < 8; ++entity)
            user.press("Ctrl+E");
        for (const char* name : {"Entity chart", "Entity tree"})
            QCOMPARE(user.find<QAbstractScrollArea>(name).verticalScrollBar()->maximum(), 0);
    }

    void selectsOneCellWhileAShortcutIsDown() {
        Driver user;
        user.press("Ctrl+N");
        for (const char* keys : {"Ctrl+E", "Ctrl+Shift+E", "Ctrl+Shift+E"})
            user.press(keys);
        QCOMPARE(user.find<QTableView>("Entity chart").selectionModel()->selectedIndexes().size(), 1);
    }

    void widensAKeyForItsFindingsMark() {
        Driver user;
        const auto widthWithId = [&](const std::string& id) {
            user.openModel(
                R"("entities": [{"name": "Order", "keys": {"PK": "Order#{orderId}", "SK": "At#{placedAt}"}, "id": ")" +
                id + "\"}]");
            return user.find<QTableView>("Entity chart").columnWidth(2);
        };
        // With the shorter id, a finding says that one order can be stored twice.
        const int plain = widthWithId("{orderId}#{placedAt}");
        QVERIFY(widthWithId("{orderId}") > plain);
    }

    void addsSeveralAttributesAndCarriesNoneOver() {
        Driver user;
        user.press("Ctrl+N");
        user.press("Ctrl+E");
        user.fill("Add an attribute", "title, status\nleft");
        QCOMPARE(user.rows("Attributes"), "entityId\ntitle\nstatus");
        user.click("+ Entity");
        QCOMPARE(user.find<QLineEdit>("Add an attribute").text(), "");
    }

    void dropsNewsAtTheNextEdit() {
        Driver user;
        user.open(example);
        user.press("Ctrl+G");
        user.press("Return");
        VERIFY_CONTAINS(user.notices().toStdString(), "Generated");
        user.press("Ctrl+Z");
        QCOMPARE(user.notices(), "");
    }

    void neverOffersToExportOverTheImportedFile() {
        Driver user;
        const QString original = user.scratch("desk.json");
        user.open(example);
        user.answerWithFile(original);
        user.command("export workbench");
        user.open(original.toStdString());
        if (QApplication::activeModalWidget())
            user.press("Escape");
        user.whenAsked([] { QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return); });
        user.command("export workbench");
        QVERIFY(QFile::exists(user.scratch("desk-new.json")));
    }

    void namesEveryControlOfTheWindow() {
        Driver user;
        QStringList unnamed = unnamedControls(user.window());
        user.open(example);
        unnamed += unnamedUnderTabs(user, user.window());
        for (const char* list : {"Entity tree", "Access patterns"}) {
            for (const QString& row : user.rows(list).split('\n')) {
                user.clickRow(list, row.trimmed());
                unnamed += unnamedControls(user.window());
            }
        }
        user.clickRow("Entity tree", "Ticket");
        for (const auto& [list, row] :
             {std::pair("Links", "getTicketsByUser"), std::pair("Attributes", "status")}) {
            user.clickRow("Entity tree", "Ticket");
            user.clickRow(list, row);
            unnamed += unnamedControls(user.window());
        }
        for (const char* grid : {"Entity chart", "Items"}) {
            user.clickCell(grid, 0, 1);
            unnamed += unnamedControls(user.window());
        }
        unnamed.removeDuplicates();
        QCOMPARE(unnamed.join('\n'), "");
    }

    /// Each is only opened and cancelled, so none connects.
    void namesEveryControlOfADialog_data() {
        QTest::addColumn<QString>("command");
        for (const char* command :
             {"model.strategies", "model.design", "model.infer", "model.generate", "model.migration",
              "model.prices", "findings.fix", "findings.accept", "endpoint.deploy", "endpoint.verify",
              "endpoint.pull", "view.palette", "import.records"})
            QTest::newRow(command) << command;
    }

    void namesEveryControlOfADialog() {
        QFETCH(QString, command);
        Driver user;
        if (command == "model.infer")
            user.openModel(
                R"("tables": [{"name": "Shop", "partitionKey": "PK", "items": [{"PK": {"S": "User#1"}}]}])");
        else
            user.open(example);
        user.press("F8");
        if (command == "import.records") {
            writeFile(user.scratch("a.csv").toStdString(), "orgId\na,b\n");
            user.answerWithFile(user.scratch("a.csv"));
        }
        user.window().commands().action(command)->trigger();
        user.settle();
        QWidget* dialog = openDialog();
        QVERIFY(dialog);
        QCOMPARE(unnamedUnderTabs(user, *dialog).join('\n'), "");
        QVERIFY(dialog->minimumSizeHint().boundedTo({1280, 690}) == dialog->minimumSizeHint());
        dialog->close();
    }
};

KEYLOOM_TEST(WindowTest)
#include "window_test.moc"
