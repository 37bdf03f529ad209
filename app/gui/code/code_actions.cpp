#include "app/gui/code/code_actions.h"

namespace keyloom::gui {

void addCodeActions(MainWindow&) {}

void addCodePage(Workspace&) {}

} // namespace keyloom::gui
