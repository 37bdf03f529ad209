#pragma once

#include <QStyledItemDelegate>
#include <QTableView>

#include <optional>

namespace keyloom::gui {

/// A table model that changes size at its far edges and never resets, so that views keep their scroll
/// position, selection and open editor, and a million rows cost no more than ten.
class GridModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;
    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : m_columns;
    }

protected:
    /// Shrinks, calls `replace` to swap the data, grows, and says that every cell may have changed.
    void reshape(std::size_t rows, std::size_t columns, const std::function<void()>& replace);

private:
    int m_rows = 0;
    int m_columns = 0;
};

/// The table view behind the chart, the items and the records. With tab key navigation it moves as a
/// spreadsheet does.
class Grid : public QTableView {
    Q_OBJECT

public:
    Grid(const QString& name, int rowHeight);
    /// Widens and narrows a column with its content, until the user sets its width.
    void fitColumn(int column, int contentWidth);
    /// Selects it alone. setCurrentIndex would extend the selection while a shortcut's Ctrl or Shift is down.
    void goTo(const QModelIndex& cell);
    bool isEditing() const { return state() == EditingState; }

public Q_SLOTS:
    /// The selected cells, as a spreadsheet takes them.
    void copy();
    void paste() { Q_EMIT pasteRequested(); }

Q_SIGNALS:
    void refused(const QString& message);
    /// The user clicked the cell or moved to it by key; gaining focus is not a choice.
    void cellChosen(const QModelIndex& cell);
    void deletePressed();
    void pasteRequested();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void dataChanged(const QModelIndex& topLeft, const QModelIndex& bottomRight,
                     const QList<int>& roles) override;
    void scrollContentsBy(int dx, int dy) override;
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;

private:
    QSet<int> m_userSized;
    bool m_fitting = false;
    /// Where a run of Tabs began, for Enter to return to.
    std::optional<int> m_runColumn;
};

/// Edits a cell as one line of text. An editor that is left untouched changes nothing.
class CellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;
    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                          const QModelIndex& index) const override;
    void setEditorData(QWidget* editor, const QModelIndex& index) const override;
    void setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const override;
    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override;
};

} // namespace keyloom::gui
