#pragma once

#include "app/gui/document/document.h"
#include "app/gui/items/item_cell.h"

namespace keyloom::gui {

/// Asked only for the rows on screen, with the listing that the id belongs to.
using RowMarks = std::function<RowMark(const ItemListing&, ItemId)>;

/// Draws items, and edits the record behind a cell.
class ItemDelegate : public CellDelegate {
public:
    ItemDelegate(Document& document, const ItemsModel& model, Grid& grid);

    void setFound(const QString& text) { m_found = text; }
    void setMarks(RowMarks marks) { m_marks = std::move(marks); }
    RowMark markOf(std::size_t position) const;
    /// The room that a column's first rows need.
    int contentWidth(int column, int firstRow) const;
    void clear(const QModelIndex& cell) const;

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

    Document& m_document;
    const ItemsModel& m_model;
    Grid& m_grid;
    QString m_found;
    RowMarks m_marks;
    mutable Target m_editing;
};

} // namespace keyloom::gui
