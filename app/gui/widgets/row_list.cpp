#include "app/gui/widgets/row_list.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"

#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace keyloom::gui {
namespace {

std::size_t rowOf(const QModelIndex& index) {
    return index.data(Qt::UserRole).toULongLong();
}

int rowHeightOf(const QWidget& list) {
    return list.fontMetrics().height() + 10;
}

class RowDelegate : public QStyledItemDelegate {
public:
    explicit RowDelegate(RowList* list) : QStyledItemDelegate(list), m_list(*list) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {60, rowHeightOf(m_list)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const ListRow& row = m_list.rows()[rowOf(index)];
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, theme().selection);
        if (option.state.testFlag(QStyle::State_HasFocus))
            painter->fillRect(0, option.rect.top(), 2, option.rect.height(), theme().accent);
        QRect area = option.rect.adjusted(m_list.rootIsDecorated() ? 2 : 10, 0, -12, 0);
        if (row.entity)
            drawEntityDot(*painter, area, entityColour(*row.entity));
        if (m_list.marksLead())
            drawIconLeft(*painter, area, markIcon(row.mark));
        else if (row.mark != ListRow::Mark::None)
            drawIconRight(*painter, area, markIcon(row.mark));
        QFont font = valueFont();
        font.setWeight(row.bold ? QFont::DemiBold : QFont::Normal);
        drawLine(*painter, area, row.title, font, theme().text);
        area.setLeft(std::max(area.left() + 10,
                              area.right() - QFontMetrics(smallFont()).horizontalAdvance(row.note) - 1));
        if (area.width() > 24 || row.note.size() < 4)
            drawLine(*painter, area, row.note, smallFont(), theme().muted);
    }

private:
    const RowList& m_list;
};

void describe(QTreeWidgetItem* item, const ListRow& row) {
    item->setText(0, row.title);
    item->setData(0, Qt::AccessibleDescriptionRole, row.note + ' ' + row.toolTip);
    item->setToolTip(0, asToolTip(row.toolTip));
}

} // namespace

QIcon markIcon(ListRow::Mark mark) {
    switch (mark) {
    case ListRow::Mark::Error:
        return icon("error", &Theme::error);
    case ListRow::Mark::Warning:
        return icon("warning", &Theme::warning);
    case ListRow::Mark::Note:
        return icon("note", &Theme::muted);
    case ListRow::Mark::Good:
        return icon("check", &Theme::good);
    case ListRow::Mark::Unknown:
        return icon("question", &Theme::muted);
    default:
        return {};
    }
}

RowList::RowList(const QString& name) {
    setAccessibleName(name);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setIndentation(16);
    setExpandsOnDoubleClick(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new RowDelegate(this));
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (const auto row = currentRow(); row && !m_quiet)
            Q_EMIT rowSelected(*row);
    });
    connect(this, &QTreeWidget::activated, this,
            [this](const QModelIndex& index) { Q_EMIT rowActivated(rowOf(index)); });
    connect(this, &QTreeWidget::clicked, this,
            [this](const QModelIndex& index) { Q_EMIT rowClicked(rowOf(index)); });
}

void RowList::setRows(std::vector<ListRow> rows) {
    if (rows == m_rows)
        return;
    const QScopedValueRollback quiet(m_quiet, true);
    if (!std::ranges::equal(rows, m_rows, {}, &ListRow::depth, &ListRow::depth))
        rebuild(rows);
    else
        for (std::size_t row = 0; row < rows.size(); ++row)
            if (rows[row] != m_rows[row])
                describe(m_items[row], rows[row]);
    m_rows = std::move(rows);
    if (m_fittedRows > 0)
        fitToRows(m_fittedRows);
    viewport()->update();
}

void RowList::rebuild(const std::vector<ListRow>& rows) {
    QSet<QPair<std::size_t, QString>> folded;
    for (std::size_t row = 0; row < m_rows.size(); ++row)
        if (m_items[row]->childCount() > 0 && !m_items[row]->isExpanded())
            folded.insert({m_rows[row].depth, m_rows[row].title});
    const int scrolled = verticalScrollBar()->value();
    clear();
    m_items.clear();
    QList<QTreeWidgetItem*> roots;
    std::vector<QTreeWidgetItem*> ancestors;
    for (const ListRow& row : rows) {
        ancestors.resize(row.depth);
        auto* item = new QTreeWidgetItem(ancestors.empty() ? nullptr : ancestors.back());
        item->setData(0, Qt::UserRole, qulonglong{m_items.size()});
        describe(item, row);
        if (ancestors.empty())
            roots << item;
        ancestors.push_back(item);
        m_items.push_back(item);
    }
    addTopLevelItems(roots);
    expandAll();
    for (std::size_t row = 0; row < rows.size(); ++row)
        if (folded.contains({rows[row].depth, rows[row].title}))
            m_items[row]->setExpanded(false);
    verticalScrollBar()->setValue(scrolled);
}

void RowList::showSelected(std::optional<std::size_t> row) {
    if (row == currentRow())
        return;
    const QScopedValueRollback quiet(m_quiet, true);
    if (row)
        setCurrentItem(m_items[*row]);
    else
        clearSelection();
}

std::optional<std::size_t> RowList::currentRow() const {
    const QModelIndexList selected = selectedIndexes();
    return selected.isEmpty() ? std::nullopt : std::optional(rowOf(selected.first()));
}

std::optional<std::size_t> RowList::rowAt(QPoint position) const {
    const QModelIndex index = indexAt(position);
    return index.isValid() ? std::optional(rowOf(index)) : std::nullopt;
}

QRect RowList::rowRect(std::size_t row) const {
    return visualItemRect(m_items[row]);
}

void RowList::fitToRows(int most) {
    m_fittedRows = most;
    setFixedHeight(std::min(most, static_cast<int>(m_rows.size())) * rowHeightOf(*this) + 6);
}

} // namespace keyloom::gui
