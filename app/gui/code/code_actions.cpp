#include "app/gui/code/code_actions.h"

#include "app/gui/code/code_page.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"

#include <QMenu>

namespace keyloom::gui {

void addCodeActions(MainWindow& window) {
    Actions& actions = window.commands();
    QAction* show =
        actions.addForModel("view.code", MainWindow::tr("C&ode"), {"Ctrl+7"},
                            [](Workspace& each) { each.showDesignPage(each.findChild<CodePage*>()); });
    actions.menu("view")->insertAction(actions.action("view.items"), show);
}

void addCodePage(Workspace& workspace) {
    workspace.addDesignPage(Workspace::tr("Code"), new CodePage(workspace));
}

} // namespace keyloom::gui
