#include "app/gui/widgets/grid.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "app/gui/widgets/header_cell.h"
#include "app/gui/widgets/line_field.h"
#include "core/formats/delimited.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace keyloom::gui {
namespace {

constexpr qint64 mostCopiedCells = 100'000;

/// Qt's own header asks whether each whole column is selected, which visits every row.
class GridHeader : public QHeaderView {
public:
    GridHeader(Qt::Orientation orientation, QWidget* parent) : QHeaderView(orientation, parent) {}

    QSize sizeHint() const override {
        const QFontMetrics metrics(headerFont());
        return {metrics.horizontalAdvance(QString::number(std::max(count(), 10))) + 2 * cellPadding + 4,
                headerHeight()};
    }

protected:
    void paintSection(QPainter* painter, const QRect& rect, int section) const override {
        const QString title = model()->headerData(section, orientation()).toString();
        const bool continues = orientation() == Qt::Horizontal && section + 1 < count() &&
                               model()->headerData(section + 1, orientation()).toString().isEmpty();
        paintHeaderCell(*painter, rect, title, orientation() == Qt::Horizontal ? headerFont() : smallFont(),
                        continues);
    }

    QSize sectionSizeFromContents(int /*section*/) const override { return sizeHint(); }
};

} // namespace

void GridModel::reshape(std::size_t rows, std::size_t columns, const std::function<void()>& replace) {
    const auto rowTotal = static_cast<int>(rows);
    const auto columnTotal = static_cast<int>(columns);
    if (rowTotal < m_rows) {
        beginRemoveRows({}, rowTotal, m_rows - 1);
        m_rows = rowTotal;
        endRemoveRows();
    }
    if (columnTotal < m_columns) {
        beginRemoveColumns({}, columnTotal, m_columns - 1);
        m_columns = columnTotal;
        endRemoveColumns();
    }
    replace();
    if (columnTotal > m_columns) {
        beginInsertColumns({}, m_columns, columnTotal - 1);
        m_columns = columnTotal;
        endInsertColumns();
    }
    if (rowTotal > m_rows) {
        beginInsertRows({}, m_rows, rowTotal - 1);
        m_rows = rowTotal;
        endInsertRows();
    }
    if (m_columns > 0)
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, m_columns - 1);
    if (m_rows > 0 && m_columns > 0)
        Q_EMIT dataChanged(index(0, 0), index(m_rows - 1, m_columns - 1));
}

Grid::Grid(const QString& name, int rowHeight) {
    setAccessibleName(name);
    findChild<QAbstractButton*>()->setAccessibleName(tr("Select all"));
    setHorizontalHeader(new GridHeader(Qt::Horizontal, this));
    setVerticalHeader(new GridHeader(Qt::Vertical, this));
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setMinimumSectionSize(rowHeight);
    verticalHeader()->setDefaultSectionSize(rowHeight);
    verticalHeader()->setSectionsClickable(true);
    verticalHeader()->hide();
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionMode(ContiguousSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    connect(this, &Grid::pressed, this, [this](const QModelIndex& cell) {
        m_runColumn.reset();
        Q_EMIT cellChosen(cell);
    });
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, [this](int column) {
        if (!m_fitting && QApplication::mouseButtons() != Qt::NoButton && horizontalHeader()->underMouse())
            m_userSized.insert(column);
    });
}

void Grid::fitColumn(int column, int contentWidth) {
    if (m_userSized.contains(column))
        return;
    const int title =
        QFontMetrics(headerFont()).horizontalAdvance(model()->headerData(column, Qt::Horizontal).toString());
    const QScopedValueRollback fitting(m_fitting, true);
    setColumnWidth(column, std::max(contentWidth, title) + 2 * cellPadding + 6);
}

void Grid::goTo(const QModelIndex& cell) {
    selectionModel()->setCurrentIndex(cell, QItemSelectionModel::ClearAndSelect);
}

void Grid::copy() {
    const QItemSelection selection = selectionModel()->selection();
    if (selection.isEmpty())
        return;
    const QItemSelectionRange& range = selection.first();
    if (qint64{range.width()} * range.height() > mostCopiedCells) {
        Q_EMIT refused(tr("At most 100,000 cells can be copied. Export the records instead."));
        return;
    }
    std::vector<std::vector<std::string>> rows;
    for (int row = range.top(); row <= range.bottom(); ++row) {
        rows.emplace_back();
        for (int column = range.left(); column <= range.right(); ++column)
            rows.back().push_back(model()->index(row, column).data().toString().toStdString());
    }
    QApplication::clipboard()->setText(
        qs(rows.size() == 1 && rows[0].size() == 1 ? rows[0][0] : toDelimited(rows, '\t')));
}

bool Grid::event(QEvent* event) {
    // Here Delete and F2 are about cells, not about the selected entity.
    const auto* key = static_cast<QKeyEvent*>(event);
    if (event->type() != QEvent::ShortcutOverride ||
        !(key->matches(QKeySequence::Delete) || key->key() == Qt::Key_F2))
        return QTableView::event(event);
    event->accept();
    return true;
}

void Grid::keyPressEvent(QKeyEvent* event) {
    const QModelIndex before = currentIndex();
    const bool enters = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->matches(QKeySequence::Copy))
        copy();
    else if (event->matches(QKeySequence::Paste))
        paste();
    else if (event->matches(QKeySequence::Delete) || event->key() == Qt::Key_Backspace)
        Q_EMIT deletePressed();
    else if (enters && !isEditing())
        edit(currentIndex(), EditKeyPressed, event);
    else
        QTableView::keyPressEvent(event);
    if (currentIndex().isValid() && (currentIndex() != before || isEditing()))
        Q_EMIT cellChosen(currentIndex());
}

void Grid::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) {
    const QModelIndex edited = currentIndex();
    QTableView::closeEditor(editor, tabKeyNavigation() ? hint : QAbstractItemDelegate::NoHint);
    if (!tabKeyNavigation())
        return;
    if (hint == QAbstractItemDelegate::SubmitModelCache && edited.row() + 1 < model()->rowCount())
        goTo(model()->index(edited.row() + 1, m_runColumn.value_or(edited.column())));
    m_runColumn = hint == QAbstractItemDelegate::EditNextItem
                      ? std::optional(m_runColumn.value_or(edited.column()))
                      : std::nullopt;
    if (currentIndex() != edited)
        Q_EMIT cellChosen(currentIndex());
}

void Grid::dataChanged(const QModelIndex& /*topLeft*/, const QModelIndex& /*bottomRight*/,
                       const QList<int>& /*roles*/) {
    // The base class would measure every changed cell, and put the model's text back into an open editor.
    viewport()->update();
}

void Grid::scrollContentsBy(int dx, int dy) {
    QTableView::scrollContentsBy(dx, dy);
    // A merged cell's label stays at the top of the view, so scrolled pixels can't be reused.
    viewport()->update();
}

QWidget* CellDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                    const QModelIndex& /*index*/) const {
    auto* editor = new LineField(LineField::Syntax::Plain, {}, parent);
    editor->setAccessibleName(tr("Cell"));
    return editor;
}

void CellDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const {
    static_cast<QLineEdit*>(editor)->setText(index.data(Qt::EditRole).toString());
}

void CellDelegate::setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const {
    auto* line = static_cast<QLineEdit*>(editor);
    if (!line->isModified())
        return;
    line->setModified(false);
    model->setData(index, line->text());
}

void CellDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                        const QModelIndex& /*index*/) const {
    // Wider than a narrow cell, so that there is room to type.
    const int width =
        std::max(option.rect.width(), std::min(260, editor->parentWidget()->width() - option.rect.left()));
    editor->setGeometry(QRect(option.rect.topLeft(), QSize(width, option.rect.height())));
}

} // namespace keyloom::gui
