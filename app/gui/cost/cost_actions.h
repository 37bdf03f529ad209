#pragma once

namespace keyloom::gui {

class MainWindow;
class Workspace;

void addCostActions(MainWindow& window);
void addCostPage(Workspace& workspace);

} // namespace keyloom::gui
