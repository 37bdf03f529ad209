#include "app/gui/remote/remote_actions.h"

#include "app/gui/window/main_window.h"

namespace keyloom::gui {

void addRemoteActions(MainWindow& window) {
    window.commands().addMenu("endpoint", MainWindow::tr("E&ndpoint"));
}

} // namespace keyloom::gui
