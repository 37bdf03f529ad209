#include "app/gui/design/design_actions.h"

namespace keyloom::gui {

void addDesignActions(MainWindow&) {}

} // namespace keyloom::gui
