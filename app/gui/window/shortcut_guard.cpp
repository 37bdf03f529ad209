#include "app/gui/window/shortcut_guard.h"

#include "app/gui/window/actions.h"

#include <QApplication>
#include <QKeyEvent>
#include <QWidget>

namespace keyloom::gui {

ShortcutGuard::ShortcutGuard(QWidget& window, const Actions& actions) : QObject(&window), m_actions(actions) {
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* focused) {
        if (focused && focused->window() == parent())
            focused->installEventFilter(this);
    });
}

bool ShortcutGuard::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride)
        return false;
    const QKeyCombination key = static_cast<QKeyEvent*>(event)->keyCombination();
    return key.keyboardModifiers().testFlag(Qt::ControlModifier) &&
           std::ranges::any_of(m_actions.all(), [key](const QAction* action) {
               return action->shortcut() == QKeySequence(key) && !Actions::actsOnText(action->objectName());
           });
}

} // namespace keyloom::gui
