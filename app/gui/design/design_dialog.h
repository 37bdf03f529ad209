#pragma once

namespace keyloom::gui {

class Workspace;

/// Opens a modal dialog and returns. The designer runs again whenever an option changes.
void showDesignDialog(Workspace& workspace);

} // namespace keyloom::gui
