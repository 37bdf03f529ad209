#pragma once

namespace keyloom::gui {

class MainWindow;

void addMigrateActions(MainWindow& window);

} // namespace keyloom::gui
