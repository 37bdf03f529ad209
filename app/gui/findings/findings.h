#pragma once

#include "app/gui/document/document.h"
#include "app/gui/widgets/row_list.h"
#include "core/check/report.h"

#include <map>

namespace keyloom::gui {

/// The check of a document, redone on a worker after each edit: findings, plans, verdicts and write impacts.
class Findings : public QObject {
    Q_OBJECT

public:
    struct Entry {
        ListRow::Mark mark = ListRow::Mark::None;
        QString message;
        Selection cause;
    };

    explicit Findings(Document& document);

    /// Null at first, and behind the document while a check runs.
    const std::shared_ptr<const Report>& report() const { return m_checked->report; }
    /// Whether the report is of the document's model as it is now.
    bool isCurrent() const { return report() && report()->model == m_document.snapshot(); }
    /// By the report's findings.
    const std::vector<Entry>& entries() const { return m_checked->entries; }
    /// The gravest entry about the subject that is not accepted, or null. A subject with no part stands
    /// for all its parts, and a link and its pattern stand for each other.
    const Entry* gravest(const Subject& subject) const;
    /// A pattern's badge: its gravest error or warning, or else Good, or Unknown if it is not proved.
    ListRow::Mark badgeOf(const std::string& pattern) const;
    /// "1 error, 2 warnings".
    QString summary() const;

Q_SIGNALS:
    void changed();

private:
    using Key = std::tuple<Subject::Kind, std::string, std::string, std::string>;
    struct Checked {
        std::shared_ptr<const Report> report;
        std::vector<Entry> entries;
        std::map<Key, std::size_t> gravest;
    };

    static Key keyOf(const Subject& subject);
    static std::shared_ptr<const Checked> listed(Report report);
    void update();

    Document& m_document;
    LatestJob m_job;
    std::shared_ptr<const Checked> m_checked = std::make_shared<Checked>();
};

} // namespace keyloom::gui
