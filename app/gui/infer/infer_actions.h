#pragma once

namespace keyloom::gui {

class MainWindow;
class Workspace;

void addInferActions(MainWindow& window);

/// Shows what can be inferred from the model's literal items, for the user to change, apply or turn down.
void proposeEntities(Workspace& workspace);
/// The same, if the model has literal items and no entities.
void proposeFirstEntities(Workspace& workspace);

} // namespace keyloom::gui
