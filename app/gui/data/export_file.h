#pragma once

#include "core/support/task.h"

#include <QString>

namespace keyloom::gui {

class MainWindow;
class Workspace;

/// Without any, there is nothing to fill or to export.
bool hasEntities(Workspace& workspace);

/// Runs on a worker. It writes the file, and returns what it wrote, such as "4 Ticket records".
using FileWriter = std::function<QString(const std::string& path, Task&)>;

/// Asks where to write, offering `name`, or if that is empty, the model's. Then it writes in the background,
/// and says how it went.
void exportFile(MainWindow& window, Workspace& workspace, const QString& title, const QString& name,
                const QString& suffix, const FileWriter& write);

} // namespace keyloom::gui
