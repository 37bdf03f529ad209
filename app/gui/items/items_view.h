#pragma once

#include "app/gui/items/item_delegate.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace keyloom::gui {

/// The items of one table or index.
class ItemsView : public QWidget {
    Q_OBJECT

public:
    explicit ItemsView(Document& document);

    /// The entity filter and the find box, for the panel's bar.
    QWidget* controls() const { return m_controls; }
    Grid& grid() const { return *m_grid; }
    const ItemsModel& model() const { return *m_model; }
    const ItemDelegate& delegate() const { return *m_delegate; }

    /// Positions in the chart's tables, and in that table's indexes.
    void showIndex(std::size_t table, std::size_t index);
    std::size_t table() const { return m_table; }
    std::size_t index() const { return m_index; }
    /// Shows another store, read-only, in place of the document's. Null goes back.
    void showExample(std::shared_ptr<const ItemStore> store);
    /// The example's, or else the document's.
    const std::shared_ptr<const ItemStore>& store() const {
        return m_example ? m_example : m_document.store();
    }
    void setMarks(RowMarks marks);
    /// Scrolls to an item of `store()`, now or once its listing is ready.
    void reveal(const ItemOrigin& origin);
    void focusFind();

Q_SIGNALS:
    /// Another store, index or filter is on show.
    void listed();

private:
    void list();
    void present(std::shared_ptr<const ItemListing> listing);
    void fitColumns();
    void choose(const QModelIndex& cell);
    void followSelection();
    std::optional<int> rowOf(const ItemOrigin& origin) const;
    QString hint() const;

    Document& m_document;
    ItemsModel* m_model;
    Grid* m_grid;
    ItemDelegate* m_delegate;
    QLabel* m_hint;
    QWidget* m_controls;
    QComboBox* m_kind;
    QLineEdit* m_find;
    LatestJob m_job;
    std::shared_ptr<const ItemStore> m_example;
    std::size_t m_table = 0;
    std::size_t m_index = 0;
    ItemFilter m_filter;
    std::optional<ItemOrigin> m_toReveal;
};

} // namespace keyloom::gui
