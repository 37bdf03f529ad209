#pragma once

namespace keyloom::gui {

class MainWindow;

/// Adds SVG, PNG and PDF to the Export menu's items and chart, and the diagram with the same.
void addPictureActions(MainWindow& window);

} // namespace keyloom::gui
