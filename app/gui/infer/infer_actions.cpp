#include "app/gui/infer/infer_actions.h"

#include "app/gui/infer/proposal_dialog.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"

namespace keyloom::gui {

void proposeEntities(Workspace& workspace) {
    (new ProposalDialog(workspace.document(), &workspace))->open();
}

void proposeFirstEntities(Workspace& workspace) {
    if (const Model& model = workspace.document().model(); model.entities.empty() && hasLiteralItems(model))
        proposeEntities(workspace);
}

void addInferActions(MainWindow& window) {
    window.commands().addForModel("model.infer", MainWindow::tr("I&nfer Entities from Items…"), {},
                                  proposeEntities,
                                  [](Workspace& each) { return hasLiteralItems(each.document().model()); });
}

} // namespace keyloom::gui
