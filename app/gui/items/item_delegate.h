#pragma once

#include "app/gui/document/document.h"
#include "app/gui/items/items_model.h"

namespace keyloom::gui {

/// What a query or an example says of a row.
enum class RowMark { None, Returned, Dropped, Missing, Extra };
/// Asked only for the rows on screen, with the listing that the id belongs to.
using RowMarks = std::function<RowMark(const ItemListing&, ItemId)>;

/// Draws items with each partition as one merged cell, and edits the record behind a cell.
class ItemDelegate : public CellDelegate {
public:
    ItemDelegate(Document& document, const ItemsModel& model, Grid& grid);

    void setFound(const QString& text) { m_found = text; }
    void setMarks(RowMarks marks) { m_marks = std::move(marks); }
    /// The room that a column's first rows need.
    int contentWidth(int column, int firstRow) const;
    void clear(const QModelIndex& cell) const;
    /// `labelRow` is the first row on show, where a partition that began above it has its label.
    void paintCell(QPainter& painter, const QRect& rect, const QModelIndex& cell, QStyle::State state,
                   int labelRow) const;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& cell) const override;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& cell) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& cell) const override;

private:
    /// Rows move as the store changes, so an edit remembers its item, not its position.
    struct Target {
        std::shared_ptr<const ItemListing> listing;
        ItemId id = 0;
        std::string attribute;
    };

    Target targetOf(const QModelIndex& cell) const;
    void commit(const Target& target, const QString& text) const;
    void paintPartition(QPainter& painter, const QRect& rect, const QModelIndex& cell, bool hasLabel) const;
    void paintKey(QPainter& painter, QRect area, const QModelIndex& cell, const QColor& colour) const;

    Document& m_document;
    const ItemsModel& m_model;
    Grid& m_grid;
    QString m_found;
    RowMarks m_marks;
    mutable Target m_editing;
};

} // namespace keyloom::gui
