#include "app/gui/items/item_delegate.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "core/dynamo/json.h"
#include "core/edit/record_edits.h"
#include "core/support/text.h"

#include <QLineEdit>

namespace keyloom::gui {
namespace {

QRect upperLine(const QRect& area) {
    return {area.left(), area.top() + 2, area.width(), area.height() / 2 - 1};
}

QRect lowerLine(const QRect& area) {
    return {area.left(), area.center().y() - 1, area.width(), area.height() / 2};
}

QString textOf(const ItemCell& cell) {
    return cell.value.is(Type::String) && cell.value.bytes().empty()
               ? "\"\""
               : qs(shortened(toDisplayText(cell.value), 240));
}

QString summaryOf(const PartitionSummary& partition) {
    return qs(counted(partition.items, "item") +
              (partition.bytes ? " · " + sizeInWords(*partition.bytes) : ""));
}

struct MarkLook {
    QColor Theme::* tint = nullptr;
    QColor Theme::* colour = nullptr;
    const char* words = nullptr;
};

MarkLook lookOf(RowMark mark) {
    switch (mark) {
    case RowMark::Returned:
        return {&Theme::goodTint, &Theme::good, QT_TR_NOOP("returned")};
    case RowMark::Dropped:
        return {&Theme::warningTint, &Theme::warning, QT_TR_NOOP("read and dropped")};
    case RowMark::Missing:
        return {&Theme::errorTint, &Theme::error, QT_TR_NOOP("missing")};
    case RowMark::Extra:
        return {&Theme::errorTint, &Theme::error, QT_TR_NOOP("wrongly returned")};
    default:
        return {};
    }
}

} // namespace

ItemDelegate::ItemDelegate(Document& document, const ItemsModel& model, Grid& grid)
    : CellDelegate(&grid), m_document(document), m_model(model), m_grid(grid) {}

int ItemDelegate::contentWidth(int column, int firstRow) const {
    ItemCell widest;
    std::size_t longest = 0;
    for (int row = firstRow; row < std::min(firstRow + 40, m_model.rowCount()); ++row) {
        const ItemCell* cell = m_model.cellAt(m_model.index(row, column));
        if (cell && cell->name.size() > widest.name.size())
            widest.name = cell->name;
        if (cell && cell->value.bytes().size() >= longest) {
            longest = cell->value.bytes().size();
            widest.value = cell->value;
            widest.isKey = cell->isKey;
        }
    }
    const int text =
        QFontMetrics(widest.isKey ? keyFont() : valueFont()).horizontalAdvance(textOf(widest).left(80));
    if (column < m_model.keyColumns())
        return std::clamp(text + (column == m_model.partitionColumns() || m_model.keyColumns() == 1 ? 20 : 0),
                          104, 440);
    // The longest text is not always the widest.
    return std::clamp(
        std::max(text + text / 12, QFontMetrics(smallFont()).horizontalAdvance(qs(widest.name))), 40, 260);
}

void ItemDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                         const QModelIndex& cell) const {
    paintCell(*painter, option.rect, cell, option.state, m_grid.rowAt(0));
}

void ItemDelegate::paintCell(QPainter& painter, const QRect& rect, const QModelIndex& cell,
                             QStyle::State state, int labelRow) const {
    const ItemListing& listing = *m_model.listing();
    const auto position = static_cast<std::size_t>(cell.row());
    const RowRange partition = m_model.partition(cell.row()).rows;
    const bool merged =
        cell.column() < m_model.partitionColumns() && m_model.keyColumns() > m_model.partitionColumns();
    const RowMark mark = m_marks ? m_marks(listing, listing.id(position)) : RowMark::None;
    const ItemOrigin origin = listing.items().origin(listing.id(position));
    const auto& selected = m_document.selection().item;
    const bool related = listing.store() == m_document.store() &&
                         (selected ? *selected == ItemRef{listing.table(), origin}
                                   : origin.entry && origin.entry == m_document.selectedEntity());
    if (state.testFlag(QStyle::State_Selected))
        painter.fillRect(rect, theme().selection);
    else if (merged)
        painter.fillRect(rect, theme().panel);
    else if (mark != RowMark::None || related)
        painter.fillRect(rect, mark != RowMark::None ? theme().*lookOf(mark).tint : theme().hover);
    drawCellBorder(painter, merged ? rect.adjusted(0, 0, 0, 1) : rect);
    if (position + 1 == partition.last)
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme().faint);

    const QColor colour = mark == RowMark::Dropped ? theme().muted : theme().text;
    const QRect area = rect.adjusted(cellPadding, 0, -4, -1);
    if (merged) {
        paintPartition(painter, area, cell, position == partition.first || cell.row() == labelRow);
    } else if (cell.column() < m_model.keyColumns()) {
        paintKey(painter, upperLine(area), cell, colour);
        QRect note = lowerLine(area).adjusted(15, 0, 0, 0);
        if (cell.column() + 1 == m_model.keyColumns() && listing.items().isDuplicate(listing.id(position)))
            drawLine(painter, note, tr("duplicate key") + "  ", smallFont(), theme().error);
        if (cell.column() + 1 == m_model.keyColumns() && mark != RowMark::None)
            drawLine(painter, note, tr(lookOf(mark).words), smallFont(), theme().*lookOf(mark).colour);
    } else if (const ItemCell* attribute = m_model.cellAt(cell)) {
        QRect name = upperLine(area).adjusted(0, 0, 0, -2);
        QRect value = lowerLine(area);
        drawLine(painter, name, qs(attribute->name), smallFont(), theme().muted, m_found);
        drawLine(painter, value, textOf(*attribute), attribute->isKey ? keyFont() : valueFont(), colour,
                 m_found);
    }
    if (state.testFlag(QStyle::State_HasFocus))
        drawFocusFrame(painter, rect);
}

void ItemDelegate::paintPartition(QPainter& painter, const QRect& rect, const QModelIndex& cell,
                                  bool hasLabel) const {
    if (!hasLabel)
        return;
    QRect key = upperLine(rect);
    QRect summary = lowerLine(rect);
    drawLine(painter, key, textOf(*m_model.cellAt(cell)), keyFont(), theme().text, m_found);
    if (cell.column() == 0)
        drawLine(painter, summary, summaryOf(m_model.partition(cell.row())), smallFont(), theme().muted);
}

void ItemDelegate::paintKey(QPainter& painter, QRect area, const QModelIndex& cell,
                            const QColor& colour) const {
    if (cell.column() == m_model.partitionColumns() % m_model.keyColumns())
        if (const auto dot = m_model.colourOf(cell.row()))
            drawEntityDot(painter, area, *dot);
    drawLine(painter, area, textOf(*m_model.cellAt(cell)), keyFont(), colour, m_found);
}

ItemDelegate::Target ItemDelegate::targetOf(const QModelIndex& cell) const {
    return {m_model.listing(), m_model.listing()->id(static_cast<std::size_t>(cell.row())),
            m_model.cellAt(cell)->name};
}

QWidget* ItemDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                                    const QModelIndex& cell) const {
    if (!m_model.cellAt(cell))
        return nullptr;
    m_editing = targetOf(cell);
    QWidget* editor = CellDelegate::createEditor(parent, option, cell);
    editor->setAccessibleName(qs(m_editing.attribute));
    editor->setFont(m_model.cellAt(cell)->isKey ? keyFont() : valueFont());
    connect(editor, &QObject::destroyed, this, [this] {
        if (!m_grid.isEditing())
            m_editing = {};
    });
    return editor;
}

void ItemDelegate::setModelData(QWidget* editor, QAbstractItemModel* /*model*/,
                                const QModelIndex& /*cell*/) const {
    auto* line = static_cast<QLineEdit*>(editor);
    if (!line->isModified())
        return;
    line->setModified(false);
    commit(m_editing, line->text());
}

void ItemDelegate::clear(const QModelIndex& cell) const {
    if (m_model.cellAt(cell))
        commit(targetOf(cell), {});
}

void ItemDelegate::commit(const Target& target, const QString& text) const {
    m_document.edit(tr("Change %1").arg(qs(target.attribute)), [&](Model& model) {
        editItem(model, *target.listing->store(), target.listing->table(), target.id, target.attribute,
                 text.toStdString());
    });
}

} // namespace keyloom::gui
