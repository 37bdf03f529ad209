#include "app/gui/infer/infer_actions.h"

namespace keyloom::gui {

void addInferActions(MainWindow&) {}

} // namespace keyloom::gui
