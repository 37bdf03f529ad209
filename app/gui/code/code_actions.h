#pragma once

namespace keyloom::gui {

class MainWindow;
class Workspace;

void addCodeActions(MainWindow& window);
void addCodePage(Workspace& workspace);

} // namespace keyloom::gui
