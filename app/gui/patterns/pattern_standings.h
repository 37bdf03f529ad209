#pragma once

#include "app/gui/findings/findings.h"

#include <unordered_map>

namespace keyloom::gui {

/// What the check found of one pattern.
struct Standing {
    struct Note {
        ListRow::Mark mark = ListRow::Mark::None;
        QString text;
    };

    ListRow::Mark mark = ListRow::Mark::None;
    /// "Query · GSI1".
    QString summary;
    /// A read's plan or a write's impact; empty if there is none.
    QStringList lines;
    /// The verdict or why there is no plan, then its findings.
    std::vector<Note> notes;
    /// Null for a write. It is part of the report.
    const PlannedPattern* planned = nullptr;
};

/// The newest report, by pattern. It may be an edit behind, so it knows a pattern that is being renamed.
class PatternStandings : public QObject {
    Q_OBJECT

public:
    PatternStandings(const Document& document, const Findings& findings);

    /// Blank until the pattern has been checked.
    const Standing& of(const std::string& name) const;
    const std::shared_ptr<const Report>& report() const { return m_report; }

Q_SIGNALS:
    void changed();

private:
    void adopt(const Findings& findings);

    const Document& m_document;
    std::shared_ptr<const Report> m_report;
    std::unordered_map<std::string, Standing> m_standings;
};

} // namespace keyloom::gui
