#include "core/model/model_json.h"
#include "tests/gui/driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>

#include <random>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// Clicks and types at random in the workspace. It opens no file and connects nowhere: every dialog is
/// cancelled.
class Monkey {
public:
    Monkey(Driver& user, unsigned seed) : m_user(user), m_random(seed) {
        QObject::connect(&m_closer, &QTimer::timeout, &m_closer, [this] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                dialog->reject();
            } else if (auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget())) {
                if (!menu->isEmpty())
                    QTest::mouseClick(menu, Qt::LeftButton, {},
                                      menu->actionGeometry(pick(menu->actions())).center());
                menu->close();
            }
        });
        m_closer.start(1);
    }

    void act() {
        static const QStringList keys{
            "Return", "Return",       "Tab",    "Escape", "Delete", "Down",   "Down",
            "Up",     "Right",        "F2",     "F6",     "Ctrl+A", "Ctrl+Z", "Ctrl+Y",
            "Ctrl+E", "Ctrl+Shift+E", "Ctrl+D", "Ctrl+I", "Ctrl+4", "Ctrl+]", "Ctrl+C",
            "Ctrl+V", "Backspace",    "Ctrl+2", "Ctrl+3", "Ctrl+6", "Ctrl+7", "Ctrl+Shift+D",
            "Ctrl+P", "Ctrl+Shift+K", "Ctrl+M", "Ctrl+G", "F8",     "F9"};
        static const QStringList texts{
            "a", "Org", "7", "{orgId}", "#", "{", "orgId", "SK", "status = 'open'", "<b>", ", ", "é"};
        const std::size_t choice = below(10);
        if (choice < 5 || !QApplication::focusWidget())
            click();
        else if (choice < 8)
            send(QKeySequence(pick(keys))[0], {});
        else
            for (const QChar character : pick(texts))
                send(Qt::Key_A, character);
        // Sometimes the next action comes before the last one's results.
        if (below(3) > 0)
            m_user.settle();
        else
            QCoreApplication::processEvents();
    }

private:
    std::size_t below(qsizetype count) { return m_random() % static_cast<std::size_t>(count); }

    template <class Item>
    Item pick(const QList<Item>& items) {
        return items[static_cast<qsizetype>(below(items.size()))];
    }

    static void send(QKeyCombination key, const QString& text) {
        QWidget* target = QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                            : QApplication::focusWidget();
        if (target)
            QTest::sendKeyEvent(QTest::Click, target, key.key(), text, key.keyboardModifiers());
    }

    void click() {
        while (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
        QList<QWidget*> targets;
        for (QWidget* widget : m_user.workspace().findChildren<QWidget*>()) {
            if (!widget->isVisible() || widget->window() != &m_user.window())
                continue;
            if (auto* view = qobject_cast<QAbstractItemView*>(widget))
                targets += QList<QWidget*>(3, view->viewport());
            else if (qobject_cast<QAbstractButton*>(widget) || qobject_cast<QLineEdit*>(widget) ||
                     qobject_cast<QComboBox*>(widget) || qobject_cast<QTabBar*>(widget))
                targets << widget;
        }
        QWidget* target = pick(targets);
        const QPoint position(static_cast<int>(below(std::clamp(target->width(), 1, 500))),
                              static_cast<int>(below(std::clamp(target->height(), 1, 220))));
        QTest::mouseClick(target, Qt::LeftButton, {}, position);
    }

    Driver& m_user;
    std::mt19937 m_random;
    QTimer m_closer;
};

std::vector<Value> itemsOf(const ItemStore& store) {
    std::vector<Value> items;
    for (const TableItems& table : store.tables())
        for (const auto& view : table.views)
            for (const ItemId id : *view)
                items.push_back(table.item(id).toValue());
    return items;
}

} // namespace

class MonkeyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// KEYLOOM_MONKEYS sets how many seeds are tried.
    void survivesRandomUse_data() {
        QTest::addColumn<unsigned>("seed");
        for (int seed = 0; seed < std::max(3, qEnvironmentVariableIntValue("KEYLOOM_MONKEYS")); ++seed)
            QTest::addRow("%d", seed) << static_cast<unsigned>(seed);
    }

    void survivesRandomUse() {
        QFETCH(unsigned, seed);
        Driver user;
        user.open(sourcePath("resources/examples/support-desk.keyloom.json"));
        const Model start = user.model();
        Monkey monkey(user, seed);
        for (int round = 0; round < 10; ++round) {
            for (int action = 0; action < 40; ++action)
                monkey.act();
            user.settle();
            QVERIFY(itemsOf(*user.document().store()) == itemsOf(ItemStore(user.model())));
            const std::string saved = modelToText(user.model());
            COMPARE_TEXT(modelToText(parseModel(saved).model), saved);
        }
        QVERIFY(user.document().history().count() > 0);
        user.workspace().setFocus();
        user.document().history().setIndex(0);
        QVERIFY(user.model() == start);
    }
};

KEYLOOM_TEST(MonkeyTest)
#include "monkey_test.moc"
