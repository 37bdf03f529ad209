#include "app/gui/cost/cost_actions.h"

#include "app/gui/cost/cost_page.h"
#include "app/gui/cost/prices_dialog.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"

#include <QMenu>

namespace keyloom::gui {

void addCostActions(MainWindow& window) {
    Actions& actions = window.commands();
    QAction* show = actions.addForModel("view.cost", MainWindow::tr("C&ost"), {"Ctrl+6"},
                                        [](Workspace& each) { each.showDesignPage(&CostPage::of(each)); });
    actions.menu("view")->insertAction(actions.action("view.items"), show);
    actions.addSeparator("model");
    actions.addForModel("model.compareCost", MainWindow::tr("Compare Cost With Another Design"), {},
                        [](Workspace& each) {
                            each.showDesignPage(&CostPage::of(each));
                            CostPage::of(each).showComparison();
                        });
    actions.addForModel("model.prices", MainWindow::tr("Prices…"), {},
                        [&window](Workspace&) { editPrices(window); });
}

void addCostPage(Workspace& workspace) {
    workspace.addDesignPage(Workspace::tr("Cost"), new CostPage(workspace));
}

} // namespace keyloom::gui
