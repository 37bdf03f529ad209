#include "app/gui/window/files.h"

#include "app/gui/code/export_choices.h"
#include "app/gui/data/import_dialog.h"
#include "app/gui/infer/infer_actions.h"
#include "app/gui/look/text.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/formats/model_file.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/same_file.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>

namespace keyloom::gui {
namespace {

constexpr auto modelSuffix = ".keyloom.json";
using Tone = NoticeBar::Tone;

bool isBundled(const QString& path) {
    return path.startsWith(':');
}

bool holdsOnlyRecords(const std::string& path) {
    try {
        return kindOfFile(path) == FileKind::Records;
    } catch (const Error&) {
        // Opening it says what is wrong.
        return false;
    }
}

QString lastFolder() {
    return QSettings().value("folder", QDir::currentPath()).toString();
}

QMessageBox::StandardButton ask(QWidget* parent, const QString& question,
                                QMessageBox::StandardButtons buttons, QMessageBox::StandardButton usual) {
    QMessageBox box(QMessageBox::NoIcon, "Keyloom", question, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(usual);
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

} // namespace

Files::Files(MainWindow& window) : QObject(&window), m_window(window) {}

void Files::newModel() {
    m_window.addWorkspace({}, {});
}

void Files::open(const QString& path, const QString& dataFolder) {
    const auto read = [this, path, dataFolder](Task& task) -> Jobs::Finish {
        if (holdsOnlyRecords(path.toStdString()))
            return [this, path] {
                importRecords(m_window.addWorkspace({}, {}), RecordSource::file(path.toStdString()));
            };
        const auto opened = std::make_shared<OpenedFile>(openFile(path.toStdString(), task));
        if (!dataFolder.isEmpty()) {
            opened->model = withDataFolder(std::move(opened->model), dataFolder.toStdString(), task);
            opened->native = false;
            opened->format.clear();
        }
        return [this, path, opened] { show(path, std::move(*opened)); };
    };
    m_window.jobs().start(this, tr("Opening %1").arg(QFileInfo(path).fileName()), read,
                          [this](const QString& error) {
                              if (!error.isEmpty())
                                  m_window.notice().post(Tone::Error, error);
                          });
}

void Files::show(const QString& path, OpenedFile opened) {
    const QFileInfo file(path);
    Source source{.suggestedPath = isBundled(path) ? file.fileName() : file.absoluteFilePath()};
    if (opened.native && !isBundled(path)) {
        source.path = file.absoluteFilePath();
        for (Workspace* other : m_window.workspaces()) {
            if (!other->file().path().isEmpty() && QFileInfo(other->file().path()) == file) {
                m_window.showWorkspace(other);
                return;
            }
        }
    }
    remember(path);
    Workspace& workspace = m_window.addWorkspace(std::move(opened.model), source);
    const Tone tone = opened.warnings.empty() ? Tone::Info : Tone::Warning;
    if (!opened.native && !opened.format.empty())
        workspace.notice().postList(
            tone,
            tr("Imported from %1. Saving makes a Keyloom model and leaves that file alone.")
                .arg(qs(opened.format)),
            opened.warnings);
    else if (!opened.warnings.empty())
        workspace.notice().postList(tone, tr("%1 opened, with warnings:").arg(file.fileName()),
                                    opened.warnings);
    if (!opened.native)
        proposeFirstEntities(workspace);
}

QString Files::askWhatToRead(const QString& title, const QString& filter) {
    const QString path =
        QFileDialog::getOpenFileName(&m_window, title, lastFolder(), filter + ";;" + tr("All files (*)"));
    if (!path.isEmpty())
        QSettings().setValue("folder", QFileInfo(path).absolutePath());
    return path;
}

void Files::chooseAndOpen() {
    if (const QString path =
            askWhatToRead(tr("Open a model"), tr("Models, templates, schemas and data (*.json *.yaml *.yml "
                                                 "*.template *.jsonl *.ndjson *.gz *.csv *.tsv)"));
        !path.isEmpty())
        open(path);
}

void Files::recover() {
    for (const Source& source : Recovery::leftByCrashes()) {
        const auto read = [this, source](Task& task) -> Jobs::Finish {
            return [this, source,
                    model = loadModel(Recovery::modelPath(source.recoveryFolder).toStdString(), task).model] {
                m_window.addWorkspace(model, source)
                    .notice()
                    .post(Tone::Info,
                          tr("Keyloom closed before this work was saved. It is back: save it to keep it."));
            };
        };
        m_window.jobs().start(this, tr("Recovering"), read, [this](const QString& error) {
            if (!error.isEmpty())
                m_window.notice().post(Tone::Error, tr("Unsaved work can't be recovered. %1").arg(error));
        });
    }
}

QString Files::askWhereToWrite(Workspace& workspace, const QString& title, const QString& suffix,
                               const QString& name) {
    const Source& source = workspace.file().source();
    const QFileInfo origin(source.path.isEmpty() ? source.suggestedPath : source.path);
    QString stem = !name.isEmpty()               ? name
                   : origin.fileName().isEmpty() ? workspace.file().title()
                                                 : origin.fileName();
    stem.remove(QRegularExpression(R"((\.keyloom|\.workbench)?\.(jsonl?|ndjson|ya?ml|template)(\.gz)?$)"))
        .replace(QRegularExpression(R"([/\\:*?"<>|])"), "-");
    QFileDialog dialog(&m_window, title, origin.isAbsolute() ? origin.absolutePath() : lastFolder(),
                       "*." + suffix.section('.', -1));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    // The file that a model was imported from is never the one offered.
    dialog.selectFile(
        stem +
        (source.path.isEmpty() && origin.isAbsolute() && stem + suffix == origin.fileName() ? "-new" : "") +
        suffix);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    QSettings().setValue("folder", dialog.directory().absolutePath());
    return dialog.selectedFiles().value(0);
}

void Files::save(Workspace& workspace, const std::function<void()>& saved) {
    DocumentFile& file = workspace.file();
    if (file.path().isEmpty())
        saveAs(workspace, saved);
    else if (!file.differsOnDisk() ||
             ask(&m_window,
                 tr("%1 was changed by another program. Replace it with your version?").arg(file.title()),
                 QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Cancel) == QMessageBox::Save)
        file.save(file.path(), saved);
}

void Files::saveAs(Workspace& workspace, const std::function<void()>& saved) {
    const QString path = askWhereToWrite(workspace, tr("Save the model"), modelSuffix);
    if (path.isEmpty())
        return;
    workspace.file().save(path, [path, saved] {
        remember(path);
        if (saved)
            saved();
    });
}

bool Files::close(Workspace& workspace, const std::function<void()>& closedLater) {
    workspace.commitCell();
    if (workspace.file().isModified()) {
        m_window.showWorkspace(&workspace);
        const auto answer =
            ask(&m_window, tr("Save the changes to %1?").arg(workspace.file().title()),
                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
        const auto closeAfterSaving = [this, saved = QPointer(&workspace), closedLater] {
            if (saved && close(*saved, closedLater) && closedLater)
                closedLater();
        };
        // Later, as the workspace can't be deleted from inside its own job's callback.
        if (answer == QMessageBox::Save)
            save(workspace, [this, closeAfterSaving] { QTimer::singleShot(0, this, closeAfterSaving); });
        if (answer != QMessageBox::Discard)
            return false;
    }
    m_window.removeWorkspace(&workspace);
    return true;
}

void Files::exportModel(Workspace& workspace, const ExportFormat& format) {
    const ExportInput input = exportInputOf(workspace, format);
    const QString part = qs(input.table + input.pattern);
    const QString title = tr("Export: %1").arg(qs(format.title)) + (part.isEmpty() ? "" : " – " + part);
    const QString path = askWhereToWrite(workspace, title, qs(format.suffix), part);
    if (path.isEmpty())
        return;
    const auto write = [&workspace, &format, input, path,
                        own = workspace.file().path()](Task& task) -> Jobs::Finish {
        refuseToReplace(own.toStdString(), path.toStdString());
        Warnings warnings;
        writeFile(path.toStdString(), [&](const Sink& sink) { warnings = format.write(input, sink, task); });
        return [&workspace, path, warnings] {
            workspace.notice().postList(warnings.empty() ? Tone::Info : Tone::Warning,
                                        tr("Exported to %1.").arg(path), warnings);
        };
    };
    workspace.document().jobs().start(&workspace, tr("Exporting"), write);
}

QStringList Files::recent() {
    return QSettings().value("recent").toStringList();
}

void Files::remember(const QString& path) {
    if (isBundled(path))
        return;
    QStringList paths = QStringList(QFileInfo(path).absoluteFilePath()) + recent();
    paths.removeDuplicates();
    QSettings().setValue("recent", QStringList(paths.mid(0, 10)));
}

} // namespace keyloom::gui
