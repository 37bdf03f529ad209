#pragma once

#include "app/gui/patterns/pattern_run.h"

class QLabel;

namespace keyloom::gui {

/// Every access pattern, links' own first, with how it stands and how it is done.
class PatternList : public RowList {
public:
    PatternList(Document& document, const PatternStandings& standings, PatternRun& run);

private:
    void refresh();
    void followSelection();

    Document& m_document;
    const PatternStandings& m_standings;
    std::vector<std::string> m_names;
    QLabel* m_hint;
};

} // namespace keyloom::gui
