#pragma once

#include "app/gui/items/items_model.h"
#include "core/browse/row_marks.h"

// The items' cells, as the view and its pictures draw them.
namespace keyloom::gui {

struct ItemCellLook {
    QStyle::State state;
    RowMark mark = RowMark::None;
    /// The selected item, or one of the selected entity.
    bool related = false;
    /// The first row on show, where a partition that began above it has its label.
    int labelRow = 0;
    /// Marked wherever it occurs.
    QString found;
};

QString textOf(const ItemCell& cell);
QString summaryOf(const PartitionSummary& partition);
/// Each partition is drawn as one merged cell.
void paintItemCell(QPainter& painter, const QRect& rect, const ItemsModel& model, const QModelIndex& cell,
                   const ItemCellLook& look);

} // namespace keyloom::gui
