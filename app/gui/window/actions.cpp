#include "app/gui/window/actions.h"

#include "app/gui/window/workspace.h"

#include <QMainWindow>
#include <QMenuBar>

namespace keyloom::gui {

Actions::Actions(QMainWindow& window, std::function<Workspace*()> current)
    : m_window(window), m_current(std::move(current)) {}

QAction* Actions::add(const QString& place, const QString& title, const QKeySequence& shortcut,
                      const std::function<void()>& run) {
    QAction* added = menu(place.section('.', 0, 0))->addAction(title, shortcut, &m_window, run);
    added->setObjectName(place);
    if (!shortcut.isEmpty())
        added->setToolTip(added->iconText() + "  " + shortcut.toString(QKeySequence::NativeText));
    m_all << added;
    return added;
}

QAction* Actions::addForModel(const QString& place, const QString& title, const QKeySequence& shortcut,
                              const Run& run, const Enabled& enabled) {
    QAction* added = add(place, title, shortcut, [this, run, place] {
        // The others mean the model as the user sees it, with the text in a cell that is still open.
        if (!actsOnText(place))
            m_current()->commitCell();
        run(*m_current());
    });
    m_conditional.emplace_back(added, enabled);
    return added;
}

QMenu* Actions::addMenu(const QString& place, const QString& title) {
    QMenu* added = place.contains('.') ? menu(place.section('.', 0, 0))->addMenu(title)
                                       : m_window.menuBar()->addMenu(title);
    return m_menus[place.section('.', -1)] = added;
}

void Actions::addSeparator(const QString& menu) {
    m_menus[menu]->addSeparator();
}

bool Actions::actsOnText(const QString& place) {
    return QStringList{"edit.undo", "edit.redo", "edit.copy", "edit.paste"}.contains(place);
}

QAction* Actions::action(const QString& place) const {
    return *std::ranges::find(m_all, place, &QAction::objectName);
}

void Actions::updateEnabled() {
    Workspace* workspace = m_current();
    for (const auto& [each, enabled] : m_conditional)
        each->setEnabled(workspace && (!enabled || enabled(*workspace)));
}

} // namespace keyloom::gui
