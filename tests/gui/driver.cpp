#include "tests/gui/driver.h"

#include "app/gui/look/text.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/window/application.h"
#include "app/gui/window/files.h"
#include "core/support/files.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QThread>

namespace keyloom::testing {
namespace {

[[noreturn]] void fail(const QString& message) {
    qCritical("%s", qPrintable(message));
    throw std::runtime_error(message.toStdString());
}

QtMessageHandler testHandler = nullptr;

void dropOffscreenWarnings(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (!message.startsWith("This plugin does not support"))
        testHandler(type, context, message);
}

QWidget* keyboardTarget() {
    QWidget* popup = QApplication::activePopupWidget();
    if (popup && !popup->isAncestorOf(QApplication::focusWidget()))
        return popup;
    if (!QApplication::focusWidget())
        fail("Nothing has the keyboard.");
    return QApplication::focusWidget();
}

} // namespace

int runWithWindow(int argc, char** argv, const std::function<int()>& work) {
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(variable, home.path().toUtf8());
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("KEYLOOM_TEST_PLATFORM", "offscreen").toUtf8());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("KeyloomTests");
    gui::setUpApplication();
    return work();
}

Driver::Driver() {
    // Qt Test sets its own handler for each test class, so this one is set as late as here.
    if (const QtMessageHandler earlier = qInstallMessageHandler(dropOffscreenWarnings);
        earlier != dropOffscreenWarnings)
        testHandler = earlier;
    m_window.setWindowState(Qt::WindowNoState);
    m_window.resize(1440, 900);
    m_window.show();
    settle();
}

gui::Workspace& Driver::workspace() const {
    if (!m_window.current())
        fail("No model is open.");
    return *m_window.current();
}

void Driver::open(const std::string& path) {
    m_window.files().open(gui::qs(path));
    settle();
}

void Driver::openModel(std::string_view fields) {
    const std::string path =
        scratch(QString("model%1.keyloom.json").arg(m_window.workspaces().size())).toStdString();
    writeFile(path, R"({"keyloom": 1, )" + std::string(fields) + '}');
    open(path);
}

void Driver::settle() {
    const auto idle = [this] {
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        return m_window.jobs().idle() && std::ranges::all_of(m_window.workspaces(), [](gui::Workspace* each) {
                   return each->document().jobs().idle();
               });
    };
    for (int calm = 0; calm < 2;) {
        calm = idle() ? calm + 1 : 0;
        if (calm == 0)
            QThread::usleep(200);
    }
    // Without a window manager, nobody hands the keyboard back when a dialog or a popup closes.
    QWidget* front = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &m_window;
    const QWidget* active = QApplication::activeWindow();
    if (front->isVisible() && !QApplication::activePopupWidget() && (!active || !active->isVisible())) {
        front->activateWindow();
        if (!QTest::qWaitForWindowActive(front))
            fail("The window does not become active.");
    }
}

QList<QWidget*> Driver::widgetsNamed(const QString& name) {
    QWidget* scope = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : &m_window;
    QList<QWidget*> found = scope->findChildren<QWidget*>();
    found.removeIf([&](const QWidget* widget) {
        const auto* button = qobject_cast<const QAbstractButton*>(widget);
        return !widget->isVisible() ||
               (widget->accessibleName() != name && !(button && button->text().remove('&') == name));
    });
    return found;
}

QWidget& Driver::findWidget(const QString& name, const QMetaObject& type) {
    for (QWidget* widget : widgetsNamed(name))
        if (widget->metaObject()->inherits(&type))
            return *widget;
    fail("No control called \"" + name + "\" is on show.");
}

bool Driver::shows(const QString& name) {
    return !widgetsNamed(name).isEmpty();
}

void Driver::type(const QString& text) {
    for (const QChar character : text) {
        if (character == u'\t' || character == u'\n')
            QTest::keyClick(keyboardTarget(), character == u'\t' ? Qt::Key_Tab : Qt::Key_Return);
        else
            QTest::sendKeyEvent(QTest::Click, keyboardTarget(),
                                static_cast<Qt::Key>(character.toUpper().unicode()), character,
                                Qt::NoModifier);
        QCoreApplication::processEvents();
    }
    settle();
}

void Driver::press(const QString& keys) {
    const QKeyCombination combination = QKeySequence(keys)[0];
    QTest::keyClick(keyboardTarget(), combination.key(), combination.keyboardModifiers());
    settle();
}

void Driver::clickAt(QWidget& widget, QPoint position) {
    for (QWidget* parent = widget.parentWidget(); parent; parent = parent->parentWidget())
        if (auto* area = qobject_cast<QScrollArea*>(parent))
            area->ensureWidgetVisible(&widget);
    QTest::mouseClick(&widget, Qt::LeftButton, {}, position);
    settle();
}

void Driver::click(const QString& name) {
    QWidget& widget = find(name);
    clickAt(widget, {std::min(10, widget.width() / 2), widget.height() / 2});
}

void Driver::fill(const QString& name, const QString& text) {
    auto& line = find<QLineEdit>(name);
    clickAt(line, line.rect().center());
    press("Ctrl+A");
    if (text.isEmpty())
        press("Backspace");
    type(text);
}

void Driver::choose(const QString& name, const QString& choice) {
    QWidget& control = find(name);
    if (auto* tabs = qobject_cast<QTabBar*>(&control)) {
        for (int tab = 0; tab < tabs->count(); ++tab) {
            if (tabs->tabText(tab) == choice) {
                clickAt(*tabs, tabs->tabRect(tab).center());
                return;
            }
        }
    } else if (auto* box = qobject_cast<QComboBox*>(&control); box && box->findText(choice) >= 0) {
        clickAt(*box, box->rect().center());
        const int wanted = box->findText(choice);
        press("Home");
        for (int step = 0; step < wanted; ++step)
            QTest::keyClick(box->view(), Qt::Key_Down);
        QTest::keyClick(box->view(), Qt::Key_Return);
        settle();
        return;
    } else if (auto* button = qobject_cast<QPushButton*>(&control); button && button->menu()) {
        // The button runs its menu's own event loop.
        QTimer::singleShot(0, button, [menu = button->menu(), choice] {
            for (QAction* action : menu->actions())
                if (action->text() == choice)
                    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(action).center());
            menu->close();
        });
        clickAt(*button, button->rect().center());
        return;
    }
    fail('"' + name + "\" has no choice \"" + choice + "\".");
}

QPoint Driver::rowCentre(const QString& list, const QString& title, int nth) {
    auto& view = find<gui::RowList>(list);
    for (std::size_t row = 0; row < view.rows().size(); ++row)
        if (view.rows()[row].title == title && nth-- == 0)
            return view.rowRect(row).center();
    fail('"' + list + "\" has no row \"" + title + "\".");
}

void Driver::clickRow(const QString& list, const QString& title, int nth) {
    clickAt(*find<gui::RowList>(list).viewport(), rowCentre(list, title, nth));
}

void Driver::clickCell(const QString& grid, int row, int column) {
    auto& view = find<QTableView>(grid);
    const QModelIndex cell = view.model()->index(row, column);
    view.scrollTo(cell);
    clickAt(*view.viewport(), view.visualRect(cell).topLeft() + QPoint(12, 10));
}

void Driver::command(const QString& words) {
    press("Ctrl+K");
    type(words + '\n');
}

void Driver::whenAsked(const std::function<void()>& respond) {
    auto* timer = new QTimer(&m_window);
    QObject::connect(timer, &QTimer::timeout, timer, [timer, respond] {
        QWidget* dialog = QApplication::activeModalWidget();
        if (!dialog)
            return;
        timer->stop();
        dialog->activateWindow();
        if (QTest::qWaitForWindowActive(dialog))
            respond();
    });
    timer->start(5);
}

void Driver::answerWithFile(const QString& path) {
    whenAsked([path] {
        auto* name = QApplication::activeModalWidget()->findChild<QLineEdit*>("fileNameEdit");
        name->setText(path);
        QTest::keyClick(name, Qt::Key_Return);
    });
}

QString Driver::cells(const QString& grid, int columns) {
    const QAbstractItemModel& table = *find<QTableView>(grid).model();
    QStringList lines;
    for (int row = 0; row < table.rowCount(); ++row) {
        QStringList texts;
        for (int column = 0; column < std::min(columns, table.columnCount()); ++column)
            texts << table.index(row, column).data().toString();
        while (!texts.isEmpty() && texts.last().isEmpty())
            texts.removeLast();
        lines << texts.join(" | ");
    }
    return lines.join('\n').trimmed();
}

QString Driver::rows(const QString& list) {
    QStringList lines;
    for (const gui::ListRow& row : find<gui::RowList>(list).rows())
        lines << QString(static_cast<qsizetype>(row.depth) * 2, ' ') + row.title;
    return lines.join('\n');
}

QString Driver::notices() {
    QStringList texts;
    for (const QFrame* frame : m_window.findChildren<QFrame*>("notice"))
        if (frame->isVisible())
            texts << static_cast<const gui::NoticeBar*>(frame)->message();
    return texts.join('\n');
}

} // namespace keyloom::testing
