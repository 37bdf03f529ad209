#include "app/gui/items/item_cell.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "core/dynamo/json.h"
#include "core/support/text.h"

namespace keyloom::gui {
namespace {

QRect upperLine(const QRect& area) {
    return {area.left(), area.top() + 2, area.width(), area.height() / 2 - 1};
}

QRect lowerLine(const QRect& area) {
    return {area.left(), area.center().y() - 1, area.width(), area.height() / 2};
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
    case RowMark::Misplaced:
        return {&Theme::errorTint, &Theme::error, QT_TR_NOOP("out of order")};
    case RowMark::Clashing:
        return {&Theme::errorTint, &Theme::error, QT_TR_NOOP("only one is kept")};
    case RowMark::Missing:
        return {&Theme::errorTint, &Theme::error, QT_TR_NOOP("missing")};
    case RowMark::Extra:
        return {&Theme::errorTint, &Theme::error, QT_TR_NOOP("wrongly returned")};
    default:
        return {};
    }
}

void paintPartition(QPainter& painter, const QRect& rect, const ItemsModel& model, const QModelIndex& cell,
                    const QString& found, bool hasLabel) {
    if (!hasLabel)
        return;
    QRect key = upperLine(rect);
    QRect summary = lowerLine(rect);
    drawLine(painter, key, textOf(*model.cellAt(cell)), keyFont(), theme().text, found);
    if (cell.column() == 0)
        drawLine(painter, summary, summaryOf(model.partition(cell.row())), smallFont(), theme().muted);
}

void paintKey(QPainter& painter, QRect area, const ItemsModel& model, const QModelIndex& cell,
              const QString& found, const QColor& colour) {
    if (cell.column() == model.partitionColumns() % model.keyColumns())
        if (const auto dot = model.colourOf(cell.row()))
            drawEntityDot(painter, area, *dot);
    drawLine(painter, area, textOf(*model.cellAt(cell)), keyFont(), colour, found);
}

} // namespace

QString textOf(const ItemCell& cell) {
    return cell.value.is(Type::String) && cell.value.bytes().empty()
               ? "\"\""
               : qs(shortened(toDisplayText(cell.value), 240));
}

QString summaryOf(const PartitionSummary& partition) {
    return qs(counted(partition.items, "item") +
              (partition.bytes ? " · " + sizeInWords(*partition.bytes) : ""));
}

void paintItemCell(QPainter& painter, const QRect& rect, const ItemsModel& model, const QModelIndex& cell,
                   const ItemCellLook& look) {
    const ItemListing& listing = *model.listing();
    const auto position = static_cast<std::size_t>(cell.row());
    const RowRange partition = model.partition(cell.row()).rows;
    const bool merged =
        cell.column() < model.partitionColumns() && model.keyColumns() > model.partitionColumns();
    const auto& [state, mark, related, labelRow, found] = look;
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
        paintPartition(painter, area, model, cell, found,
                       position == partition.first || cell.row() == labelRow);
    } else if (cell.column() < model.keyColumns()) {
        paintKey(painter, upperLine(area), model, cell, found, colour);
        QRect note = lowerLine(area).adjusted(15, 0, 0, 0);
        if (cell.column() + 1 == model.keyColumns() && listing.items().isDuplicate(listing.id(position)))
            drawLine(painter, note, QObject::tr("duplicate key") + "  ", smallFont(), theme().error);
        if (cell.column() + 1 == model.keyColumns() && mark != RowMark::None)
            drawLine(painter, note, QObject::tr(lookOf(mark).words), smallFont(),
                     theme().*lookOf(mark).colour);
    } else if (const ItemCell* attribute = model.cellAt(cell)) {
        QRect name = upperLine(area).adjusted(0, 0, 0, -2);
        QRect value = lowerLine(area);
        drawLine(painter, name, qs(attribute->name), smallFont(), theme().muted, found);
        drawLine(painter, value, textOf(*attribute), attribute->isKey ? keyFont() : valueFont(), colour,
                 found);
    }
    if (state.testFlag(QStyle::State_HasFocus))
        drawFocusFrame(painter, rect);
}

} // namespace keyloom::gui
