#include "app/gui/migrate/migrate_actions.h"

#include "app/gui/migrate/migration_dialog.h"
#include "app/gui/window/main_window.h"

#include <QMenu>

namespace keyloom::gui {

void addMigrateActions(MainWindow& window) {
    Actions& actions = window.commands();
    QAction* show =
        actions.addForModel("model.migration", MainWindow::tr("Show &Migration (Compare Versions)…"),
                            {"Ctrl+M"}, [&window](Workspace& each) { showMigrationDialog(window, each); });
    actions.menu("endpoint")->addAction(show);
}

} // namespace keyloom::gui
