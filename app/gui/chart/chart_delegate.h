#pragma once

#include "app/gui/chart/chart_model.h"

class QLabel;

namespace keyloom::gui {

class Findings;

/// Draws the chart's cells, and edits the model on each keystroke in one.
class ChartDelegate : public CellDelegate {
public:
    /// `error` shows why the typed text is not taken.
    ChartDelegate(Document& document, const Findings& findings, ChartModel& model, QLabel& error);

    void unpin(const QModelIndex& cell) const;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& cell) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& cell) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& cell) const override;
    void destroyEditor(QWidget* editor, const QModelIndex& cell) const override;
    bool editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                     const QModelIndex& cell) override;
    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& cell) override;

private:
    bool isPinned(const QModelIndex& cell) const;

    Document& m_document;
    const Findings& m_findings;
    ChartModel& m_model;
    QLabel& m_error;
};

} // namespace keyloom::gui
