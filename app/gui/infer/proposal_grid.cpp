#include "app/gui/infer/proposal_grid.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "core/dynamo/json.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QStandardItemModel>

namespace keyloom::gui {
namespace {

using Names = std::vector<std::string>;

enum class Look { Plain, Muted, Key, Template };
constexpr int lookRole = Qt::UserRole;
constexpr int colourRole = Qt::UserRole + 1;
constexpr std::size_t mostColumns = 60;

QFont fontOf(Look look) {
    return look >= Look::Key ? keyFont() : valueFont();
}

class ProposalDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& cell) const override {
        const auto look = static_cast<Look>(cell.data(lookRole).toInt());
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, theme().selection);
        drawCellBorder(*painter, option.rect);
        QRect area = option.rect.adjusted(cellPadding, 0, -5, -1);
        if (const QVariant entity = cell.data(colourRole); entity.isValid())
            drawEntityDot(*painter, area, entityColour(entity.toUInt()));
        if (look == Look::Template)
            drawTemplate(*painter, area, cell.data().toString(), theme().text);
        else
            drawLine(*painter, area, cell.data().toString(), fontOf(look),
                     look == Look::Muted ? theme().muted : theme().text);
        if (option.state.testFlag(QStyle::State_HasFocus))
            drawFocusFrame(*painter, option.rect);
    }
};

QStandardItem* cellOf(const QString& text, Look look = Look::Plain) {
    auto* cell = new QStandardItem(text);
    cell->setEditable(false);
    cell->setToolTip(asToolTip(text));
    cell->setData(static_cast<int>(look), lookRole);
    return cell;
}

/// The attributes that the items have, keys first.
Names columnsOf(const Names& keys, const std::vector<ValueView>& items) {
    Names columns;
    for (const std::string& key : keys)
        if (std::ranges::any_of(items, [&](ValueView item) { return static_cast<bool>(item[key]); }))
            addOnce(columns, key);
    for (const ValueView item : items)
        for (const Field& field : item.fields())
            if (columns.size() < mostColumns)
                addOnce(columns, field.name);
    return columns;
}

QList<QStandardItem*> rowOf(ValueView item, const Names& columns, const Names& keys) {
    QList<QStandardItem*> cells;
    for (const std::string& name : columns)
        cells << cellOf(qs(shortened(toDisplayText(item[name]), 500)),
                        contains(keys, name) ? Look::Key : Look::Plain);
    return cells;
}

} // namespace

ProposalGrid::ProposalGrid(const QString& name)
    : Grid(name, QFontMetrics(valueFont()).height() + 10), m_cells(new QStandardItemModel(this)) {
    setProperty("look", "boxed");
    setModel(m_cells);
    setItemDelegate(new ProposalDelegate(this));

    horizontalHeader()->setStretchLastSection(true);
}

void ProposalGrid::keyPressEvent(QKeyEvent* event) {
    // Nothing is edited here, so Enter belongs to the dialog.
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        event->ignore();
    else
        Grid::keyPressEvent(event);
}

void ProposalGrid::fitColumns() {
    constexpr int longestShown = 60;
    for (int column = 0; column < m_cells->columnCount(); ++column) {
        int width = 0;
        for (int row = 0; row < std::min(40, m_cells->rowCount()); ++row) {
            const QModelIndex cell = m_cells->index(row, column);
            const QFontMetrics metrics(fontOf(static_cast<Look>(cell.data(lookRole).toInt())));
            width = std::max(width, metrics.horizontalAdvance(cell.data().toString().left(longestShown)) +
                                        (cell.data(colourRole).isValid() ? 18 : 2));
        }
        fitColumn(column, width);
    }
}

void ProposalGrid::showEntities(const Proposal& proposal) {
    const Chart& chart = proposal.chart();
    const bool hasTables = chart.tables.size() > 1;
    Names keys;
    for (const Proposal::NewEntity& entity : proposal.entities())
        for (const KeyAttribute& key : chart.tables[entity.table].keys)
            addOnce(keys, key.name);
    m_cells->clear();
    m_cells->setHorizontalHeaderLabels(QStringList{tr("Entity"), tr("Items")} +
                                       (hasTables ? QStringList(tr("Table")) : QStringList()) + qs(keys));
    for (const Proposal::NewEntity& entity : proposal.entities()) {
        const TableLayout& table = chart.tables[entity.table];
        QList<QStandardItem*> cells{cellOf(qs(entity.name)),
                                    cellOf(QLocale().toString(qulonglong{entity.count}))};
        cells[0]->setData(qulonglong{positionOf(chart.entries, entity.name).value()}, colourRole);
        if (hasTables)
            cells << cellOf(qs(table.name), Look::Muted);
        for (const std::string& key : keys) {
            const auto position = table.keyPosition(key);
            cells << cellOf(position ? qs(chart.entry(entity.name).keys[*position].text()) : QString(),
                            Look::Template);
        }
        m_cells->appendRow(cells);
    }
    if (const std::size_t literal = proposal.inference().literal; literal > 0)
        m_cells->appendRow({cellOf(tr("Literal items"), Look::Muted),
                            cellOf(QLocale().toString(qulonglong{literal}), Look::Muted)});
    fitColumns();
}

void ProposalGrid::showExamples(const Proposal& proposal, const Proposal::NewEntity& entity) {
    const Names keys = namesOf(proposal.chart().tables[entity.table].keys);
    const Names columns = columnsOf(keys, {entity.examples.begin(), entity.examples.end()});
    m_cells->clear();
    m_cells->setHorizontalHeaderLabels(qs(columns));
    for (const Value& item : entity.examples)
        m_cells->appendRow(rowOf(item, columns, keys));
    fitColumns();
}

void ProposalGrid::showLiteralItems(const Proposal& proposal) {
    Names keys;
    std::vector<ValueView> items;
    for (const Proposal::LiteralItem& literal : proposal.literalItems()) {
        items.emplace_back(literal.item);
        for (const KeyAttribute& key : proposal.chart().tables[literal.table].keys)
            addOnce(keys, key.name);
    }
    const Names columns = columnsOf(keys, items);
    m_cells->clear();
    m_cells->setHorizontalHeaderLabels(QStringList(tr("Why it stays literal")) + qs(columns));
    for (const Proposal::LiteralItem& literal : proposal.literalItems())
        m_cells->appendRow(QList{cellOf(qs(literal.reason), Look::Muted)} +
                           rowOf(literal.item, columns, keys));
    fitColumns();
}

} // namespace keyloom::gui
