#include "app/gui/patterns/patterns.h"

#include "app/gui/inspector/inspector.h"
#include "app/gui/items/samples_panel.h"
#include "app/gui/patterns/pattern_list.h"
#include "app/gui/patterns/pattern_page.h"
#include "app/gui/patterns/query_bar.h"
#include "app/gui/window/actions.h"
#include "app/gui/window/workspace.h"
#include "core/support/lists.h"

namespace keyloom::gui {

Patterns::Patterns(Document& document, const Findings& findings, SamplesPanel& samples, Inspector& inspector)
    : m_standings(std::make_unique<PatternStandings>(document, findings)),
      m_run(std::make_unique<PatternRun>(document, *m_standings)),
      m_list(new PatternList(document, *m_standings, *m_run)),
      m_queryBar(new QueryBar(document, *m_run, samples)) {
    samples.addAboveItems(m_queryBar);
    const auto isPattern = [&document] { return document.subject().kind == Subject::Kind::Pattern; };
    inspector.addPage(isPattern, [this](Form& form) { buildPatternPage(form, *m_standings, *m_run); });
    QObject::connect(m_run.get(), &PatternRun::changed, &inspector, [&inspector, isPattern] {
        if (isPattern())
            inspector.refresh();
    });
    QObject::connect(m_run.get(), &PatternRun::asked, &samples, [&document, &samples] {
        const Pattern* pattern = findNamed(document.model().patterns, document.subject().name);
        if (pattern && pattern->isWrite())
            samples.showIndex(tableOf(document.chart(), *pattern), 0);
    });
    QObject::connect(m_list, &RowList::rowActivated, &inspector, &Inspector::focusName);
    QObject::connect(m_queryBar, &QueryBar::saved, &inspector, &Inspector::focusName);
}

Patterns::~Patterns() = default;

void addPatternActions(Actions& actions) {
    actions.addForModel(
        "model.addPattern", Workspace::tr("Add Access &Pattern"), {"Ctrl+P"}, [](Workspace& each) {
            const Document& document = each.document();
            const auto entity = document.subject().kind == Subject::Kind::Pattern
                                    ? firstEntityOf(document.model(), SelectedPattern(each.document()).get())
                                    : document.selectedEntity();
            each.add(Workspace::tr("Add access pattern"), [&](Model& model) {
                return Subject::ofPattern(addPattern(model, document.chart(), entity));
            });
        });
    actions.addForModel("model.saveQuery", Workspace::tr("Save &Query as Pattern"), {},
                        [](Workspace& each) { each.patterns().queryBar().saveAsPattern(); });
}

} // namespace keyloom::gui
