#pragma once

namespace keyloom::gui {

class MainWindow;

void addInferActions(MainWindow& window);

} // namespace keyloom::gui
