#include "app/gui/chart/chart_view.h"

#include "app/gui/chart/chart_delegate.h"
#include "app/gui/findings/findings.h"
#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"

#include <QScopedValueRollback>

namespace keyloom::gui {

ChartView::ChartView(Document& document, const Findings& findings)
    : m_document(document), m_findings(findings), m_model(new ChartModel(document, this)),
      m_grid(new Grid(tr("Entity chart"), fontMetrics().height() + 10)),
      m_hint(makeHint(tr("Each entity's keys appear here.\nAdd one with + Entity, or press Ctrl+E."))) {
    QLabel* error = makeLabel({}, "error");
    error->setAccessibleName(tr("Template error"));
    error->setContentsMargins(10, 4, 10, 4);
    error->setWordWrap(true);
    error->hide();
    auto* delegate = new ChartDelegate(document, findings, *m_model, *error);
    m_grid->setModel(m_model);
    m_grid->setItemDelegate(delegate);
    setFocusProxy(m_grid);
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(m_grid, 1);
    column->addWidget(m_hint, 1);
    column->addWidget(error);

    connect(&document, &Document::modelChanged, this, &ChartView::refresh);
    connect(&document, &Document::selectionChanged, this, &ChartView::followSelection);
    connect(&findings, &Findings::changed, this, [this] {
        fitColumns();
        m_grid->viewport()->update();
    });
    connect(m_grid, &Grid::refused, &document, &Document::refused);
    connect(m_grid, &Grid::deletePressed, this,
            [this, delegate] { delegate->unpin(m_grid->currentIndex()); });
    const auto selectCell = [this](const QModelIndex& cell) {
        if (m_following || !cell.isValid())
            return;
        const QScopedValueRollback following(m_following, true);
        m_document.select(m_model->subjectAt(cell));
    };
    connect(m_grid, &Grid::cellChosen, this, selectCell);
    refresh();
}

void ChartView::refresh() {
    {
        const QScopedValueRollback following(m_following, true);
        m_model->refresh();
    }
    m_grid->setVisible(m_model->rowCount() > 0);
    m_hint->setVisible(m_model->rowCount() == 0);
    fitColumns();
    followSelection();
}

void ChartView::fitColumns() {
    const Chart& chart = m_model->chart();
    const int character = QFontMetrics(keyFont()).horizontalAdvance("0000000000");
    std::vector<std::size_t> longest(static_cast<std::size_t>(m_model->columnCount()), 8);
    constexpr std::size_t markLength = 3;
    std::string widestName;
    for (std::size_t table = 0; table < chart.tables.size(); ++table) {
        for (std::size_t key = 0; key < chart.tables[table].keys.size(); ++key) {
            const std::string& name = chart.tables[table].keys[key].name;
            std::size_t& most = longest[static_cast<std::size_t>(m_model->cellOf(0, name).column())];
            for (const ChartEntry& entry : chart.entries) {
                if (entry.table != table || !entry.keys[key])
                    continue;
                const std::size_t length = entry.keys[key].text().size() +
                                           (entry.keys[key].origin == ChartKey::Origin::Pinned ? 2 : 0);
                const bool isMarked =
                    length + markLength > most && m_findings.gravest(Subject::ofEntity(entry.name, name));
                most = std::max(most, length + (isMarked ? markLength : 0));
            }
        }
    }
    for (const ChartEntry& entry : chart.entries)
        if (const auto name = entry.name + (chart.tables.size() > 1 ? "  " + chart.tableOf(entry).name : "");
            name.size() > widestName.size())
            widestName = name;
    m_grid->fitColumn(0, std::clamp(fontMetrics().horizontalAdvance(qs(widestName)) + 28, 70, 320));
    constexpr int marks = 8;
    for (std::size_t column = 1; column < longest.size(); ++column)
        m_grid->fitColumn(static_cast<int>(column),
                          static_cast<int>(std::min<std::size_t>(longest[column], 80)) * character / 10 +
                              marks);
}

void ChartView::followSelection() {
    m_grid->viewport()->update();
    if (m_following || m_grid->isEditing())
        return;
    const QScopedValueRollback following(m_following, true);
    const auto entity = m_document.selectedEntity();
    const QModelIndex current = m_grid->currentIndex();
    if (!entity)
        m_grid->selectionModel()->clear();
    else if (!current.isValid() || m_model->subjectAt(current) != m_document.subject())
        m_grid->goTo(m_model->cellOf(*entity, m_document.subject().part));
}

} // namespace keyloom::gui
