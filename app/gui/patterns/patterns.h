#pragma once

#include <memory>

namespace keyloom::gui {

class Actions;
class Document;
class Findings;
class Inspector;
class PatternRun;
class PatternStandings;
class QueryBar;
class RowList;
class SamplesPanel;

/// Joins the access patterns to a workspace: their list, their page in the inspector and the query bar.
/// It must outlive those panels.
class Patterns {
public:
    Patterns(Document& document, const Findings& findings, SamplesPanel& samples, Inspector& inspector);
    ~Patterns();

    /// For the caller to place.
    RowList& list() const { return *m_list; }
    QueryBar& queryBar() const { return *m_queryBar; }

private:
    std::unique_ptr<PatternStandings> m_standings;
    std::unique_ptr<PatternRun> m_run;
    RowList* m_list;
    QueryBar* m_queryBar;
};

/// For the Model menu.
void addPatternActions(Actions& actions);

} // namespace keyloom::gui
