#pragma once

#include <QObject>

namespace keyloom::gui {

class Actions;

/// Keeps the window's Ctrl shortcuts working in text fields, which on X11 claim Ctrl+D, E, K and others for
/// themselves. The keys for undo and the clipboard are left to the field.
class ShortcutGuard : public QObject {
public:
    ShortcutGuard(QWidget& window, const Actions& actions);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    const Actions& m_actions;
};

} // namespace keyloom::gui
