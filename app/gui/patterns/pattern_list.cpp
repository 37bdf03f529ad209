#include "app/gui/patterns/pattern_list.h"

#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"
#include "core/edit/naming.h"
#include "core/edit/subjects.h"

namespace keyloom::gui {

PatternList::PatternList(Document& document, const PatternStandings& standings, PatternRun& run)
    : RowList(tr("Access patterns")), m_document(document), m_standings(standings),
      m_hint(makeHint(
          tr("List what the application reads and writes. Select an entity, then press + or Ctrl+P."))) {
    setMarksLead(true);
    m_hint->setAlignment(Qt::AlignTop | Qt::AlignLeft);
    m_hint->setMargin(0);
    makeColumn(viewport(), {12, 2, 12, 0})->addWidget(m_hint);
    connect(&document, &Document::modelChanged, this, &PatternList::refresh);
    connect(&standings, &PatternStandings::changed, this, &PatternList::refresh);
    connect(&document, &Document::selectionChanged, this, &PatternList::followSelection);
    for (const auto signal : {&RowList::rowSelected, &RowList::rowClicked})
        connect(this, signal, this, [this, &run](std::size_t row) { run.choose(m_names[row]); });
    refresh();
}

void PatternList::refresh() {
    m_names = patternNames(m_document.model());
    std::vector<ListRow> shown;
    for (const std::string& name : m_names) {
        const Standing& standing = m_standings.of(name);
        QStringList notes;
        for (const Standing::Note& note : standing.notes)
            notes << note.text;
        shown.push_back({.title = qs(name),
                         .note = standing.summary,
                         .mark = standing.mark,
                         .toolTip = notes.join('\n')});
    }
    setRows(std::move(shown));
    m_hint->setVisible(m_names.empty());
    followSelection();
}

void PatternList::followSelection() {
    const Subject& subject = m_document.subject();
    showSelected(subject.kind == Subject::Kind::Pattern ? positionOf(m_document.model(), subject)
                                                        : std::nullopt);
}

} // namespace keyloom::gui
