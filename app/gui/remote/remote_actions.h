#pragma once

namespace keyloom::gui {

class MainWindow;
class Workspace;

void addRemoteActions(MainWindow& window);

/// None of these connects until one of its buttons is pressed.
void showDeployDialog(MainWindow& window, Workspace& workspace);
void showVerifyDialog(MainWindow& window, Workspace& workspace);
void showPullDialog(MainWindow& window);

} // namespace keyloom::gui
