#include "app/gui/items/items_view.h"

#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"
#include "core/edit/record_edits.h"
#include "core/support/lists.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QTimer>

namespace keyloom::gui {

ItemsView::ItemsView(Document& document)
    : m_document(document), m_model(new ItemsModel(this)),
      m_grid(new Grid(tr("Items"), fontMetrics().height() * 2 + 6)),
      m_delegate(new ItemDelegate(document, *m_model, *m_grid)), m_hint(makeHint()), m_controls(new QWidget),
      m_kind(makeComboBox(tr("Entity filter"))), m_find(new QLineEdit), m_job(document.jobs(), this) {
    m_grid->setModel(m_model);
    m_grid->setItemDelegate(m_delegate);
    m_grid->horizontalHeader()->setStretchLastSection(true);
    setFocusProxy(m_grid);
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(m_grid, 1);
    makeColumn(m_grid->viewport())->addWidget(m_hint);

    m_find->setAccessibleName(tr("Find in items"));
    m_find->setPlaceholderText(tr("Find in items"));
    m_find->setClearButtonEnabled(true);
    m_find->setFixedWidth(160);
    QHBoxLayout* row = makeRow(m_controls, {}, 8);
    row->addWidget(m_kind);
    row->addWidget(m_find);

    connect(m_find, &QLineEdit::textChanged, this, [this](const QString& text) {
        m_filter.text = text.toStdString();
        list();
    });
    connect(m_find, &QLineEdit::returnPressed, m_grid, qOverload<>(&QWidget::setFocus));
    connect(m_kind, &QComboBox::activated, this, [this](int position) {
        m_filter.kind = position == 0 ? "" : m_kind->currentText().toStdString();
        list();
    });
    connect(m_grid, &Grid::cellChosen, this, &ItemsView::choose);
    connect(m_grid, &Grid::refused, &document, &Document::refused);
    connect(m_grid, &Grid::deletePressed, this, [this] {
        if (!m_example)
            m_delegate->clear(m_grid->currentIndex());
    });
    connect(&document, &Document::storeChanged, this, &ItemsView::list);
    connect(&document, &Document::selectionChanged, this, [this] {
        followSelection();
        const auto entity = m_document.selectedEntity();
        if (const auto first = entity && !m_document.selection().item ? rowOf({entity, 0}) : std::nullopt)
            m_grid->scrollTo(m_model->index(*first, 0));
    });
}

void ItemsView::showIndex(std::size_t table, std::size_t index) {
    if (std::pair(table, index) == std::pair(m_table, m_index))
        return;
    m_table = table;
    m_index = index;
    list();
}

void ItemsView::showExample(std::shared_ptr<const ItemStore> store) {
    m_example = std::move(store);
    m_grid->setEditTriggers(m_example ? Grid::NoEditTriggers
                                      : Grid::DoubleClicked | Grid::EditKeyPressed | Grid::AnyKeyPressed);
    list();
}

void ItemsView::setMarks(RowMarks marks) {
    m_delegate->setMarks(std::move(marks));
    m_grid->viewport()->update();
}

void ItemsView::reveal(const ItemOrigin& origin) {
    const auto& listing = m_model->listing();
    m_toReveal = origin;
    if (!listing || listing->store() != store() || listing->table() != m_table || listing->index() != m_index)
        return;
    m_toReveal.reset();
    const auto row = rowOf(origin);
    if (!row || m_grid->viewport()->rect().contains(m_grid->visualRect(m_model->index(*row, 0))))
        return;
    m_grid->scrollTo(m_model->index(std::max(0, *row - 1), 0), Grid::PositionAtTop);
    // In a later frame, as one result may be revealed at both its ends.
    QTimer::singleShot(20, this, &ItemsView::fitColumns);
}

void ItemsView::focusFind() {
    m_find->setFocus();
    m_find->selectAll();
}

void ItemsView::list() {
    if (!store())
        return;
    const std::vector<TableItems>& tables = store()->tables();
    if (m_table >= tables.size() || m_index >= tables[m_table].views.size()) {
        // One that was just added is in the next store.
        if (!m_example && m_document.storeSnapshot() != m_document.snapshot())
            return;
        m_table = m_table < tables.size() ? m_table : 0;
        m_index = 0;
    }
    if (!m_filter.kind.empty() && !contains(itemKinds(*store(), m_table), m_filter.kind))
        m_filter.kind.clear();
    if (m_filter.isEmpty() || m_example) {
        m_job.cancel();
        present(std::make_shared<ItemListing>(store(), m_table, m_index));
        return;
    }
    m_job.start(tr("Finding items"),
                [this, items = store(), table = m_table, index = m_index,
                 filter = m_filter](Task& task) -> Jobs::Finish {
                    return [this, listing = std::make_shared<ItemListing>(items, table, index, filter,
                                                                          task)] { present(listing); };
                });
}

void ItemsView::present(std::shared_ptr<const ItemListing> listing) {
    auto earlier = m_model->listing();
    const bool sameIndex =
        earlier && earlier->table() == listing->table() && earlier->index() == listing->index();
    m_model->setListing(std::move(listing));
    m_document.jobs().discard(std::move(earlier));
    m_delegate->setFound(qs(m_filter.text));
    const QStringList kinds = qs(m_model->kinds());
    setChoices(m_kind, QStringList(tr("All entities")) + kinds,
               static_cast<int>(kinds.indexOf(qs(m_filter.kind))) + 1);
    m_hint->setText(hint());
    m_hint->setVisible(m_model->rowCount() == 0);
    if (!sameIndex)
        m_grid->scrollToTop();
    fitColumns();
    followSelection();
    if (m_toReveal)
        reveal(ItemOrigin(*m_toReveal));
    Q_EMIT listed();
}

void ItemsView::fitColumns() {
    const int firstRow = std::max(0, m_grid->rowAt(0));
    for (int column = 0; column < m_model->columnCount(); ++column)
        m_grid->fitColumn(column, m_delegate->contentWidth(column, firstRow));
}

QString ItemsView::hint() const {
    const ItemListing& listing = *m_model->listing();
    if (!listing.items().view(listing.index()).empty())
        return tr("No item matches. Clear the find box, or choose All entities.");
    if (listing.items().view(0).empty())
        return tr("Sample items appear here, as DynamoDB would store them.\nGenerate some, import a file, or "
                  "type them under Records.");
    return tr("No item has this index's keys yet.\nType them in the chart, or drag an entity onto the index "
              "in the tree.");
}

void ItemsView::choose(const QModelIndex& cell) {
    if (m_example)
        return;
    const ItemListing& listing = *m_model->listing();
    const Chart& chart = listing.store()->chart();
    const ItemOrigin origin = listing.items().origin(listing.id(static_cast<std::size_t>(cell.row())));
    m_document.select(subjectOf(chart, ownerOf(chart, listing.table(), origin)),
                      ItemRef{listing.table(), origin});
}

std::optional<int> ItemsView::rowOf(const ItemOrigin& origin) const {
    const auto& listing = m_model->listing();
    const auto id = listing ? listing->items().find(origin) : std::nullopt;
    const auto position = id ? listing->positionOf(*id) : std::nullopt;
    return position ? std::optional(static_cast<int>(*position)) : std::nullopt;
}

void ItemsView::followSelection() {
    m_grid->viewport()->update();
    const auto& item = m_document.selection().item;
    const auto row = item && item->table == m_table && !m_example ? rowOf(item->origin) : std::nullopt;
    if (!row)
        m_grid->selectionModel()->clear();
    else if (*row != m_grid->currentIndex().row())
        m_grid->selectionModel()->setCurrentIndex(m_model->index(*row, m_grid->currentIndex().isValid()
                                                                           ? m_grid->currentIndex().column()
                                                                           : m_model->keyColumns() - 1),
                                                  QItemSelectionModel::ClearAndSelect);
}

} // namespace keyloom::gui
