#include "app/gui/cost/cost_actions.h"

namespace keyloom::gui {

void addCostActions(MainWindow&) {}

void addCostPage(Workspace&) {}

} // namespace keyloom::gui
