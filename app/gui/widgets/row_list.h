#pragma once

#include <QTreeWidget>

#include <optional>

namespace keyloom::gui {

/// A row with a mark, a title and a quiet note at its right.
struct ListRow {
    enum class Mark { None, Error, Warning, Note, Good, Unknown };
    QString title;
    QString note;
    std::size_t depth = 0;
    /// For its colour.
    std::optional<std::size_t> entity;
    Mark mark = Mark::None;
    bool bold = false;
    QString toolTip;
    bool operator==(const ListRow&) const = default;
};

QIcon markIcon(ListRow::Mark mark);

/// The entity tree and the window's other lists. Rows are numbered from the top, whatever is folded.
class RowList : public QTreeWidget {
    Q_OBJECT

public:
    explicit RowList(const QString& name);

    /// Changes only what differs, so folding and the scroll position stay.
    void setRows(std::vector<ListRow> rows);
    const std::vector<ListRow>& rows() const { return m_rows; }
    /// Sends no signal.
    void showSelected(std::optional<std::size_t> row);
    std::optional<std::size_t> currentRow() const;
    std::optional<std::size_t> rowAt(QPoint position) const;
    QRect rowRect(std::size_t row) const;
    /// Takes the height of its rows, up to that many.
    void fitToRows(int most);
    /// Puts marks before the title and not after it.
    void setMarksLead(bool lead) { m_marksLead = lead; }
    bool marksLead() const { return m_marksLead; }

Q_SIGNALS:
    /// By a click or an arrow key.
    void rowSelected(std::size_t row);
    /// By Enter or a double click.
    void rowActivated(std::size_t row);
    void rowClicked(std::size_t row);

private:
    void rebuild(const std::vector<ListRow>& rows);

    std::vector<ListRow> m_rows;
    std::vector<QTreeWidgetItem*> m_items;
    int m_fittedRows = 0;
    bool m_marksLead = false;
    bool m_quiet = false;
};

} // namespace keyloom::gui
