#pragma once

#include "app/gui/document/document_file.h"

#include <QLockFile>
#include <QTimer>

namespace keyloom::gui {

/// Keeps a copy of unsaved work in a locked folder, and removes it when the work is saved or given up.
/// A folder whose lock has no living owner is left from a crash.
class Recovery : public QObject {
public:
    Recovery(Document& document, const DocumentFile& file);
    /// The document's jobs must have stopped.
    ~Recovery() override;

    static QString root();
    static std::vector<Source> leftByCrashes();
    static QString modelPath(const QString& folder);

private:
    void update();
    void removeInBackground();
    void remove();

    Document& m_document;
    const DocumentFile& m_file;
    QString m_folder;
    QLockFile m_lock;
    QTimer m_timer;
    Document::Snapshot m_copied;
    bool m_writing = false;
};

} // namespace keyloom::gui
