#pragma once

namespace keyloom::gui {

class MainWindow;

/// Asks for the prices that every model is billed at, and saves them with the user's settings.
void editPrices(MainWindow& window);

} // namespace keyloom::gui
