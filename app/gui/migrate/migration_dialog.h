#pragma once

namespace keyloom::gui {

class MainWindow;
class Workspace;

/// The steps from an earlier version to the open model. It stays open beside the window, and follows edits.
void showMigrationDialog(MainWindow& window, Workspace& workspace);

} // namespace keyloom::gui
