#pragma once

#include "app/gui/document/document.h"

#include <QDateTime>
#include <QFileSystemWatcher>

namespace keyloom::gui {

/// Where a document came from.
struct Source {
    /// The model file that Save writes. Empty for a new, imported or example model.
    QString path;
    /// What to offer in Save As when there is no path.
    QString suggestedPath;
    /// The folder that recovered work was found in; that work is unsaved.
    QString recoveryFolder;
};

/// Keeps a document and its file in step.
class DocumentFile : public QObject {
    Q_OBJECT

public:
    DocumentFile(Document& document, Source source);

    const Source& source() const { return m_source; }
    const QString& path() const { return m_source.path; }
    QString title() const;
    bool isModified() const { return m_document.snapshot() != m_saved; }
    /// Whether saving would overwrite what another program wrote.
    bool differsOnDisk() const;

    /// In the background. `saved` is called on success.
    void save(const QString& path, const std::function<void()>& saved = {});
    /// One undo step.
    void reload();
    /// Takes the file as seen, and the document as the newer version.
    void keepOwnVersion();

Q_SIGNALS:
    void stateChanged();
    void changedOnDisk(bool removed);
    /// The file is again as the document last saw it.
    void settled();

private:
    using Stamp = std::pair<QDateTime, qint64>;
    static Stamp stampOf(const QString& path);
    void settle(const Document::Snapshot& saved);
    void lookAtDisk();

    Document& m_document;
    Source m_source;
    Document::Snapshot m_saved;
    Stamp m_known;
    Stamp m_announced;
    bool m_saving = false;
    std::function<void()> m_nextSave;
    QFileSystemWatcher m_watcher;
};

} // namespace keyloom::gui
