#include "app/gui/document/recovery.h"

#include "core/formats/model_file.h"

#include <QDir>
#include <QSettings>
#include <QStandardPaths>
#include <QUuid>

namespace keyloom::gui {
namespace {

QString folderFor(const Source& source) {
    return source.recoveryFolder.isEmpty()
               ? Recovery::root() + '/' + QUuid::createUuid().toString(QUuid::Id128)
               : source.recoveryFolder;
}

QString notePath(const QString& folder) {
    return folder + "/source.ini";
}

} // namespace

Recovery::Recovery(Document& document, const DocumentFile& file)
    : m_document(document), m_file(file), m_folder(folderFor(file.source())), m_lock(m_folder + "/lock") {
    m_lock.setStaleLockTime(0);
    if (!file.source().recoveryFolder.isEmpty()) {
        m_lock.tryLock();
        m_copied = document.snapshot();
    }
    m_timer.setSingleShot(true);
    m_timer.setInterval(700);
    connect(&m_timer, &QTimer::timeout, this, &Recovery::update);
    connect(&file, &DocumentFile::stateChanged, this, [this] {
        if (!m_timer.isActive())
            m_timer.start();
    });
}

Recovery::~Recovery() {
    remove();
}

QString Recovery::root() {
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

QString Recovery::modelPath(const QString& folder) {
    return folder + "/unsaved.keyloom.json";
}

std::vector<Source> Recovery::leftByCrashes() {
    std::vector<Source> sources;
    for (const QFileInfo& entry : QDir(root()).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Time)) {
        QLockFile lock(entry.filePath() + "/lock");
        lock.setStaleLockTime(0);
        if (!QFileInfo::exists(modelPath(entry.filePath())) || !lock.tryLock())
            continue;
        const QSettings note(notePath(entry.filePath()), QSettings::IniFormat);
        Source source{note.value("path").toString(), note.value("suggestedPath").toString(),
                      entry.filePath()};
        // A file that has changed since is no longer the one that this work replaces.
        if (QFileInfo(source.path).lastModified() > QFileInfo(modelPath(entry.filePath())).lastModified())
            source.suggestedPath = std::exchange(source.path, {});
        sources.push_back(source);
    }
    return sources;
}

void Recovery::update() {
    if (m_writing) {
        m_timer.start();
        return;
    }
    if (!m_file.isModified() && m_copied)
        removeInBackground();
    if (!m_file.isModified() || m_copied == m_document.snapshot())
        return;
    QDir().mkpath(m_folder);
    QFile::setPermissions(root(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    if (!m_lock.isLocked())
        m_lock.tryLock();
    m_writing = true;
    m_copied = m_document.snapshot();
    const auto write = [this, model = m_copied, folder = m_folder,
                        source = m_file.source()](Task& task) -> Jobs::Finish {
        QSettings note(notePath(folder), QSettings::IniFormat);
        note.setValue("path", source.path);
        note.setValue("suggestedPath", source.suggestedPath);
        note.sync();
        saveModel(*model, modelPath(folder).toStdString(), task);
        return [this] { m_writing = false; };
    };
    m_document.jobs().start(this, {}, write, [this](const QString& error) {
        m_writing = false;
        if (!error.isEmpty())
            Q_EMIT m_document.refused(tr("Unsaved work can't be kept safe from a crash. %1").arg(error));
    });
}

/// Deleting a million samples takes longer than a frame.
void Recovery::removeInBackground() {
    m_writing = true;
    m_document.jobs().start(this, {}, [this, folder = m_folder](Task&) -> Jobs::Finish {
        QFile::remove(modelPath(folder));
        for (const QFileInfo& samples : QDir(folder).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot))
            QDir(samples.filePath()).removeRecursively();
        return [this] {
            m_writing = false;
            remove();
        };
    });
}

void Recovery::remove() {
    if (!m_copied)
        return;
    m_copied.reset();
    m_lock.unlock();
    QDir(m_folder).removeRecursively();
}

} // namespace keyloom::gui
