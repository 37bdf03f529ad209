#include "app/gui/data/export_file.h"

#include "app/gui/widgets/notice_bar.h"
#include "app/gui/window/files.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/support/same_file.h"

namespace keyloom::gui {

bool hasEntities(Workspace& workspace) {
    return !workspace.document().model().entities.empty();
}

void exportFile(MainWindow& window, Workspace& workspace, const QString& title, const QString& name,
                const QString& suffix, const FileWriter& write) {
    const QString path = window.files().askWhereToWrite(workspace, title, suffix, name);
    if (path.isEmpty())
        return;
    const auto work = [&workspace, write, path, model = workspace.file().path()](Task& task) -> Jobs::Finish {
        refuseToReplace(model.toStdString(), path.toStdString());
        return [&workspace, path, written = write(path.toStdString(), task)] {
            workspace.notice().post(NoticeBar::Tone::Info,
                                    MainWindow::tr("Exported %1 to %2.").arg(written, path));
        };
    };
    workspace.document().jobs().start(&workspace, MainWindow::tr("Exporting"), work);
}

} // namespace keyloom::gui
