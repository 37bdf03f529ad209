#pragma once

namespace keyloom::gui {

class MainWindow;

void addRemoteActions(MainWindow& window);

} // namespace keyloom::gui
