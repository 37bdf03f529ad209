#include "app/gui/items/samples_panel.h"

#include "app/gui/items/items_view.h"
#include "app/gui/look/text.h"
#include "app/gui/records/records_view.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/widgets/parts.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace keyloom::gui {

SamplesPanel::SamplesPanel(Document& document)
    : m_document(document), m_tabs(makeTabBar(tr("Tables and indexes"))), m_items(new ItemsView(document)),
      m_records(new RecordsView(document)), m_itemsPage(new QWidget), m_itemsColumn(makeColumn(m_itemsPage)),
      m_notice(new NoticeBar(tr("Samples notice"), false)) {
    m_itemsColumn->addWidget(m_items, 1);
    m_itemsColumn->addWidget(m_notice);
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(makeBar({m_tabs}, {m_items->controls(), m_records->controls()}));
    column->addWidget(m_itemsPage, 1);
    column->addWidget(m_records, 1);

    connect(m_tabs, &QTabBar::currentChanged, this, [this](int tab) {
        if (tab == std::ssize(m_views))
            showRecords();
        else
            showIndex(m_views[static_cast<std::size_t>(tab)].first,
                      m_views[static_cast<std::size_t>(tab)].second);
    });
    connect(m_items, &ItemsView::listed, this, [this] {
        refreshTabs();
        refreshNotice();
    });
    connect(&document, &Document::selectionChanged, this, &SamplesPanel::followSelection);
    connect(&document, &Document::storeAbandoned, this, [this] {
        m_notice->post(NoticeBar::Tone::Warning, tr("These items don't show the latest edits."),
                       {{tr("Update them"), [this] { m_document.rebuildStore(); }}});
    });
    refreshTabs();
}

void SamplesPanel::showIndex(std::size_t table, std::size_t index) {
    m_showsRecords = false;
    m_items->showIndex(table, index);
    refreshTabs();
}

void SamplesPanel::showItems() {
    showIndex(m_items->table(), m_items->index());
}

void SamplesPanel::showRecords() {
    m_showsRecords = true;
    refreshTabs();
}

void SamplesPanel::showNextTab(int step) {
    m_tabs->setCurrentIndex((m_tabs->currentIndex() + step + m_tabs->count()) % m_tabs->count());
    setFocus();
}

void SamplesPanel::addAboveItems(QWidget* strip) {
    m_itemsColumn->insertWidget(m_itemsColumn->indexOf(m_items), strip);
}

void SamplesPanel::refreshTabs() {
    const Chart& chart = m_items->store() ? m_items->store()->chart() : m_document.chart();
    QStringList titles;
    m_views.clear();
    for (std::size_t table = 0; table < chart.tables.size(); ++table) {
        for (std::size_t index = 0; index < chart.tables[table].indexes.size(); ++index) {
            const QString name = qs(chart.tables[table].indexes[index].name);
            if (chart.tables.size() == 1)
                titles << (index == 0 ? tr("Table") : name);
            else
                titles << qs(chart.tables[table].name) + (index == 0 ? "" : " · " + name);
            m_views.emplace_back(table, index);
        }
    }
    const auto shown = m_showsRecords
                           ? m_views.end()
                           : std::ranges::find(m_views, std::pair(m_items->table(), m_items->index()));
    setTabs(m_tabs, titles << tr("Records"), static_cast<int>(shown - m_views.begin()));
    const QWidget* hidden = m_showsRecords ? m_itemsPage : m_records;
    const bool losesFocus = hidden->isAncestorOf(window()->focusWidget());
    for (QWidget* widget : {m_itemsPage, m_items->controls()})
        widget->setVisible(!m_showsRecords);
    for (QWidget* widget : {static_cast<QWidget*>(m_records), m_records->controls()})
        widget->setVisible(m_showsRecords);
    setFocusProxy(m_showsRecords ? static_cast<QWidget*>(m_records) : m_items);
    if (losesFocus)
        setFocus();
}

void SamplesPanel::refreshNotice() {
    const ItemStore& store = *m_items->model().listing()->store();
    const std::size_t table = m_items->model().listing()->table();
    const auto [count, first] = store.tables()[table].refused();
    if (count == 0) {
        m_notice->hide();
        return;
    }
    const ItemRef cause{table, store.tables()[table].origin(first)};
    const Subject owner = subjectOf(store.chart(), ownerOf(store.chart(), table, cause.origin));
    const auto show = [this, owner, cause] {
        m_document.select(owner, cause);
        showRecords();
        m_records->setFocus();
    };
    m_notice->post(NoticeBar::Tone::Warning,
                   tr("%1 no item. %2 record %3: %4")
                       .arg(qs(counted(count, "record gives", "records give")), qs(owner.name),
                            QString::number(cause.origin.row + 1), qs(store.refusal(table, first)->message)),
                   {{tr("Show it"), show}});
}

void SamplesPanel::followSelection() {
    const Subject& subject = m_document.subject();
    const Chart& chart = m_document.chart();
    if (subject.kind == Subject::Kind::Index) {
        const std::size_t table = *positionOf(chart.tables, subject.table);
        showIndex(table, chart.tables[table].indexPosition(subject.name).value_or(0));
    } else if (m_showsRecords || m_document.selection().item) {
        return;
    } else if (subject.kind == Subject::Kind::Table) {
        showIndex(*positionOf(chart.tables, subject.name), 0);
    } else if (const auto entity = m_document.selectedEntity()) {
        const ChartEntry& entry = chart.entries[*entity];
        const TableLayout& table = chart.tableOf(entry);
        if (subject.kind == Subject::Kind::Link)
            showIndex(
                entry.table,
                table.indexPosition(findNamed(m_document.model().links, subject.name)->index).value_or(0));
        else if (entry.table != m_items->table() || m_items->index() >= table.indexes.size() ||
                 (subject.part.empty() && !entry.isIn(table.indexes[m_items->index()])))
            showIndex(entry.table, 0);
    }
}

} // namespace keyloom::gui
