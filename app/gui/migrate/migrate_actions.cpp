#include "app/gui/migrate/migrate_actions.h"

namespace keyloom::gui {

void addMigrateActions(MainWindow&) {}

} // namespace keyloom::gui
