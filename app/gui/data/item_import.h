#pragma once

#include <QString>

namespace keyloom::gui {

class MainWindow;
class Workspace;

/// Asks for a dump, and adds its items to the table that they fit, in one undo step.
void chooseAndImportItems(MainWindow& window, Workspace& workspace);
/// With a model on show, asks whether the dump is for that; otherwise opens it as a model.
void takeDroppedItems(MainWindow& window, const QString& path);

} // namespace keyloom::gui
