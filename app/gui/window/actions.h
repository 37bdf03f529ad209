#pragma once

#include <QAction>

#include <functional>

class QMainWindow;
class QMenu;

namespace keyloom::gui {

class Workspace;

/// Every command, registered once: menus, the tool bar, context menus and the palette all use these.
class Actions {
public:
    using Run = std::function<void(Workspace&)>;
    using Enabled = std::function<bool(Workspace&)>;

    Actions(QMainWindow& window, std::function<Workspace*()> current);

    /// `place` is a menu's id and the action's, as in "file.open".
    QAction* add(const QString& place, const QString& title, const QKeySequence& shortcut,
                 const std::function<void()>& run);
    /// For the model on show; disabled without one.
    QAction* addForModel(const QString& place, const QString& title, const QKeySequence& shortcut,
                         const Run& run, const Enabled& enabled = {});
    /// A menu of the bar, or with a dot in `place`, a submenu. Its id is what follows the last dot.
    QMenu* addMenu(const QString& place, const QString& title);
    void addSeparator(const QString& menu);

    /// Whether the command is about the text being typed, where there is any.
    static bool actsOnText(const QString& place);
    QAction* action(const QString& place) const;
    QMenu* menu(const QString& id) const { return m_menus.value(id); }
    const QList<QAction*>& all() const { return m_all; }
    void updateEnabled();

private:
    QMainWindow& m_window;
    std::function<Workspace*()> m_current;
    QHash<QString, QMenu*> m_menus;
    QList<QAction*> m_all;
    std::vector<std::pair<QAction*, Enabled>> m_conditional;
};

class MainWindow;
/// Each fills its own menus.
void addFileActions(MainWindow& window);
void addEditActions(MainWindow& window);
void addModelActions(MainWindow& window);
void addFindingsActions(MainWindow& window);
void addViewActions(MainWindow& window);

} // namespace keyloom::gui
