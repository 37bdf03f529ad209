#include "app/gui/remote/remote_actions.h"

namespace keyloom::gui {

void addRemoteActions(MainWindow&) {}

} // namespace keyloom::gui
