#pragma once

namespace keyloom::gui {

/// Call it once, after making the QApplication and before any widget.
void setUpApplication();

} // namespace keyloom::gui
