#include "app/gui/design/design_actions.h"

#include "app/gui/design/design_dialog.h"
#include "app/gui/window/main_window.h"

namespace keyloom::gui {

void addDesignActions(MainWindow& window) {
    window.commands().addForModel("model.design", MainWindow::tr("Design &Keys…"), {"Ctrl+Shift+K"},
                                  showDesignDialog);
}

} // namespace keyloom::gui
