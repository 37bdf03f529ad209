#include "app/gui/data/item_import.h"

#include "app/gui/infer/infer_actions.h"
#include "app/gui/look/text.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/window/files.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/formats/dumps/item_dump.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <QDir>

namespace keyloom::gui {
namespace {

using Tone = NoticeBar::Tone;

/// A folder's path may end in a slash.
QString nameOf(const QString& path) {
    return QFileInfo(QDir::cleanPath(path)).fileName();
}

void addItems(Workspace& workspace, const std::string& name, const ItemDump& dump) {
    const Subject& subject = workspace.document().subject();
    const TableChoice choice{subject.kind == Subject::Kind::Table ? subject.name : subject.table, false};
    const auto added = std::make_shared<AddedItems>();
    workspace.document().editInBackground(
        MainWindow::tr("Import items"),
        [name, dump, choice, added](Model& model, Task& task) {
            *added = at(name, [&] { return addDumpedItems(model, dump, choice, task); });
        },
        [&workspace, added] {
            workspace.notice().postList(added->warnings.empty() ? Tone::Info : Tone::Warning,
                                        MainWindow::tr("Added %1.").arg(qs(listInWords(added->counts))),
                                        added->warnings);
            proposeFirstEntities(workspace);
        });
}

void importItems(Workspace& workspace, const QString& path) {
    const auto read = [&workspace, path](Task& task) -> Jobs::Finish {
        return [&workspace, path, dump = readItemDump(path.toStdString(), task)] {
            addItems(workspace, nameOf(path).toStdString(), dump);
        };
    };
    workspace.document().jobs().start(&workspace, MainWindow::tr("Reading %1").arg(nameOf(path)), read);
}

} // namespace

void chooseAndImportItems(MainWindow& window, Workspace& workspace) {
    const QString path = window.files().askWhatToRead(
        MainWindow::tr("Import items"),
        MainWindow::tr("Items, or an export's manifest (*.json *.jsonl *.ndjson *.gz)"));
    if (!path.isEmpty())
        importItems(workspace, path);
}

void takeDroppedItems(MainWindow& window, const QString& path) {
    Workspace* workspace = window.current();
    if (!workspace) {
        window.files().open(path);
        return;
    }
    workspace->notice().post(
        Tone::Info, MainWindow::tr("%1 holds a table's items.").arg(nameOf(path)),
        {{MainWindow::tr("Add to this model"), [workspace, path] { importItems(*workspace, path); }},
         {MainWindow::tr("Open as a new model"), [&window, path] { window.files().open(path); }}});
}

} // namespace keyloom::gui
