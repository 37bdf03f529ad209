#pragma once

#include "app/gui/cost/sheet_model.h"

#include <QStyledItemDelegate>

class QTreeView;

namespace keyloom::gui {

/// Paints a line as cells, and a step across the row as a label, wrapped arithmetic and its marks.
class SheetDelegate : public QStyledItemDelegate {
public:
    SheetDelegate(QTreeView& view, const SheetModel& model);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    struct StepAreas {
        QRect label;
        QRect text;
        QRect marks;
    };

    StepAreas areasIn(const QRect& row) const;
    void paintLine(QPainter& painter, QRect area, const cost::Line& line, const QModelIndex& index) const;
    void paintStep(QPainter& painter, const QRect& row, const cost::Step& step) const;

    const QTreeView& m_view;
    const SheetModel& m_model;
    int m_marksWidth;
};

} // namespace keyloom::gui
