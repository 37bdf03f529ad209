#pragma once

#include "app/gui/document/document.h"
#include "app/gui/widgets/row_list.h"

namespace keyloom::gui {

/// What is wrong with a document, found on a worker after each edit.
class Findings : public QObject {
    Q_OBJECT

public:
    struct Entry {
        ListRow::Mark mark = ListRow::Mark::None;
        QString message;
        Selection cause;
    };

    explicit Findings(Document& document);

    const std::vector<Entry>& entries() const { return m_entries; }
    /// The gravest entry about the subject, or null. A subject with no part stands for all its parts.
    const Entry* gravest(const Subject& subject) const;
    /// "1 error, 2 warnings".
    QString summary() const;

Q_SIGNALS:
    void changed();

private:
    void update();

    Document& m_document;
    LatestJob m_job;
    std::vector<Entry> m_entries;
};

} // namespace keyloom::gui
