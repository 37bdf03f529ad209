#pragma once

#include <QString>

namespace keyloom::gui {

class MainWindow;

/// Generating, importing and exporting records and items.
void addDataActions(MainWindow& window);
/// Imports a file of records or items into the model on show, and opens any other as a model.
void takeDroppedFile(MainWindow& window, const QString& path);

} // namespace keyloom::gui
