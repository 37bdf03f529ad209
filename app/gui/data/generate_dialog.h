#pragma once

namespace keyloom::gui {

class Workspace;

/// Asks how many records to make and from which seed, then replaces every entity's samples.
void showGenerateDialog(Workspace& workspace);

} // namespace keyloom::gui
