#include "app/gui/remote/remote_actions.h"

#include "app/gui/window/main_window.h"

namespace keyloom::gui {

void addRemoteActions(MainWindow& window) {
    Actions& actions = window.commands();
    actions.addMenu("endpoint", MainWindow::tr("End&point"));
    actions.addForModel("endpoint.deploy", MainWindow::tr("&Deploy…"), {},
                        [&window](Workspace& each) { showDeployDialog(window, each); });
    actions.addForModel("endpoint.verify", MainWindow::tr("&Verify…"), {},
                        [&window](Workspace& each) { showVerifyDialog(window, each); });
    actions.add("endpoint.pull", MainWindow::tr("&Pull a Table…"), {}, [&window] { showPullDialog(window); });
}

} // namespace keyloom::gui
