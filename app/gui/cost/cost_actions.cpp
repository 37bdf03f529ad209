#include "app/gui/cost/cost_actions.h"

#include "app/gui/cost/cost_page.h"
#include "app/gui/cost/prices_dialog.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"

#include <QMenu>

namespace keyloom::gui {

void addCostActions(MainWindow& window) {
    Actions& actions = window.commands();
    QAction* show = actions.addForModel("view.cost", MainWindow::tr("Co&st"), {"Ctrl+6"},
                                        [](Workspace& each) { each.showDesignPage(&CostPage::of(each)); });
    actions.menu("view")->insertAction(actions.action("view.items"), show);
    actions.addForModel("model.compareCost", MainWindow::tr("C&ompare Cost with Another Design"), {},
                        [](Workspace& each) {
                            each.showDesignPage(&CostPage::of(each));
                            CostPage::of(each).showComparison();
                        });
    actions.addForModel("model.prices", MainWindow::tr("P&rices…"), {},
                        [&window](Workspace&) { editPrices(window); });
}

void addCostPage(Workspace& workspace) {
    workspace.addDesignPage(Workspace::tr("Cost"), new CostPage(workspace));
}

} // namespace keyloom::gui
