#include "app/gui/document/document_file.h"

#include "app/gui/look/text.h"
#include "core/formats/model_file.h"

#include <QFileInfo>

namespace keyloom::gui {

DocumentFile::DocumentFile(Document& document, Source source)
    : m_document(document), m_source(std::move(source)) {
    connect(&document, &Document::modelChanged, this, &DocumentFile::stateChanged);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, this, &DocumentFile::lookAtDisk);
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, &DocumentFile::lookAtDisk);
    settle(m_source.recoveryFolder.isEmpty() ? document.snapshot() : nullptr);
}

QString DocumentFile::title() const {
    if (!path().isEmpty())
        return QFileInfo(path()).fileName();
    return m_document.model().name.empty() ? tr("Untitled") : qs(m_document.model().name);
}

DocumentFile::Stamp DocumentFile::stampOf(const QString& path) {
    const QFileInfo file(path);
    return {file.lastModified(), file.exists() ? file.size() : -1};
}

bool DocumentFile::differsOnDisk() const {
    return !m_saving && QFileInfo::exists(path()) && stampOf(path()) != m_known;
}

void DocumentFile::settle(const Document::Snapshot& saved) {
    m_saved = saved;
    m_known = m_announced = stampOf(path());
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty())
        m_watcher.removePaths(watched);
    // The folder too: editors and Git replace a file, which ends the watch on it.
    if (QFileInfo::exists(path()))
        m_watcher.addPaths({path(), QFileInfo(path()).absolutePath()});
    Q_EMIT stateChanged();
    Q_EMIT settled();
}

void DocumentFile::lookAtDisk() {
    const Stamp stamp = stampOf(path());
    const bool exists = QFileInfo::exists(path());
    if (exists && m_watcher.files().isEmpty())
        m_watcher.addPath(path());
    if (m_saving || stamp == std::exchange(m_announced, stamp))
        return;
    if (!exists)
        m_saved.reset();
    Q_EMIT stateChanged();
    Q_EMIT changedOnDisk(!exists);
}

void DocumentFile::save(const QString& path, const std::function<void()>& saved) {
    if (std::exchange(m_saving, true)) {
        m_nextSave = [this, path, saved] { save(path, saved); };
        return;
    }
    m_document.finishTyping();
    const auto finish = [this] {
        m_saving = false;
        if (const auto next = std::exchange(m_nextSave, nullptr))
            next();
    };
    const auto write = [this, path, saved, finish,
                        model = m_document.snapshot()](Task& task) -> Jobs::Finish {
        saveModel(*model, path.toStdString(), task);
        return [this, path, saved, finish, model] {
            m_source.path = QFileInfo(path).absoluteFilePath();
            settle(model);
            finish();
            if (saved)
                saved();
        };
    };
    m_document.jobs().start(this, tr("Saving"), write, [this, finish](const QString& error) {
        if (!error.isEmpty())
            Q_EMIT m_document.refused(tr("Not saved. %1").arg(error));
        finish();
    });
}

void DocumentFile::reload() {
    m_document.editInBackground(
        tr("Reload"),
        [file = path().toStdString()](Model& model, Task& task) { model = loadModel(file, task).model; },
        [this] { settle(m_document.snapshot()); });
}

void DocumentFile::keepOwnVersion() {
    settle(nullptr);
}

} // namespace keyloom::gui
