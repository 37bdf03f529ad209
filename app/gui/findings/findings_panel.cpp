#include "app/gui/findings/findings_panel.h"

#include "app/gui/items/samples_panel.h"
#include "app/gui/widgets/parts.h"

namespace keyloom::gui {

FindingsPanel::FindingsPanel(Document& document, Findings& findings, SamplesPanel& samples) {
    auto* list = new RowList(tr("Findings"));
    list->setMarksLead(true);
    setFocusProxy(list);
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(makeSectionHeader(tr("Findings")));
    column->addWidget(list);
    connect(&findings, &Findings::changed, this, [list, &findings] {
        std::vector<ListRow> rows;
        for (const Findings::Entry& entry : findings.entries())
            rows.push_back({.title = entry.message, .mark = entry.mark, .toolTip = entry.message});
        list->setRows(std::move(rows));
    });
    connect(list, &RowList::rowSelected, this, [&document, &findings, &samples](std::size_t row) {
        const Selection cause = findings.entries()[row].cause;
        document.select(cause.subject, cause.item);
        if (cause.item)
            samples.showRecords();
    });
}

} // namespace keyloom::gui
