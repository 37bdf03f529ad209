#pragma once

namespace keyloom::gui {

class MainWindow;

void addDesignActions(MainWindow& window);

} // namespace keyloom::gui
