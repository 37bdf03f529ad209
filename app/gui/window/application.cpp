#include "app/gui/window/application.h"

#include "app/gui/look/theme.h"

namespace keyloom::gui {

void setUpApplication() {
    applyAppearance(savedAppearance());
}

} // namespace keyloom::gui
