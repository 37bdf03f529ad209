#pragma once

namespace keyloom::gui {

class MainWindow;

/// A search over the model's parts and every command.
void showCommandPalette(MainWindow& window);

} // namespace keyloom::gui
