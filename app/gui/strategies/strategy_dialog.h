#pragma once

namespace keyloom::gui {

class MainWindow;

/// "Strategies…" and a command for each strategy, which all open the one dialog.
void addStrategyActions(MainWindow& window);

} // namespace keyloom::gui
