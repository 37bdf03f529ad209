#include "app/gui/data/import_tables.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "core/dynamo/json.h"

#include <QHeaderView>

namespace keyloom::gui {
namespace {

using Look = ImportTable::Cell::Look;
constexpr int lookRole = Qt::UserRole;

class ImportDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& cell) const override {
        const auto look = static_cast<Look>(cell.data(lookRole).toInt());
        if (option.state.testFlag(QStyle::State_Selected))
            painter->fillRect(option.rect, theme().selection);
        else if (look == Look::Fault)
            painter->fillRect(option.rect, theme().errorTint);
        drawCellBorder(*painter, option.rect);
        QRect area = option.rect.adjusted(cellPadding, 0, -5, -1);
        if (look == Look::Choice || look == Look::Fault)
            drawIconRight(*painter, area,
                          look == Look::Choice ? icon("down", &Theme::muted) : icon("error", &Theme::error));
        drawLine(*painter, area, cell.data().toString(), valueFont(),
                 look == Look::Muted    ? theme().muted
                 : look == Look::Choice ? theme().accent
                                        : theme().text);
        if (option.state.testFlag(QStyle::State_HasFocus))
            drawFocusFrame(*painter, option.rect);
    }
};

QString lineOf(const RowPlace& place) {
    return QString::number(place.line) +
           (place.element == 0 ? "" : ImportTable::tr(", record %1").arg(place.element));
}

} // namespace

class ImportTable::Cells : public GridModel {
public:
    using GridModel::GridModel;

    void replace(const QStringList& headings, std::size_t rows,
                 std::function<Cell(std::size_t, int)> cellAt) {
        reshape(rows, static_cast<std::size_t>(headings.size()), [&] {
            m_headings = headings;
            m_cellAt = std::move(cellAt);
        });
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole && role != lookRole)
            return {};
        const Cell cell = m_cellAt(static_cast<std::size_t>(index.row()), index.column());
        if (role == lookRole)
            return static_cast<int>(cell.look);
        return role == Qt::ToolTipRole ? asToolTip(cell.text) : cell.text;
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_headings.value(section)
                                                                        : QVariant();
    }

private:
    QStringList m_headings;
    std::function<Cell(std::size_t, int)> m_cellAt;
};

ImportTable::ImportTable(const QString& name)
    : Grid(name, QFontMetrics(valueFont()).height() + 10), m_cells(new Cells(this)) {
    setProperty("look", "boxed");
    setModel(m_cells);
    setItemDelegate(new ImportDelegate(this));
    horizontalHeader()->setStretchLastSection(true);
}

void ImportTable::present(const QStringList& headings, std::size_t rows,
                          std::function<Cell(std::size_t, int)> cellAt) {
    m_cells->replace(headings, rows, std::move(cellAt));
}

void ImportTable::showMapping(const std::vector<RecordColumn>& columns) {
    present({tr("Column"), tr("Such as"), tr("Fills")}, columns.size(),
            [columns](std::size_t row, int part) -> Cell {
                const RecordColumn& column = columns[row];
                if (part == 0)
                    return {column.heading.empty() ? tr("Column %1").arg(row + 1) : qs(column.heading)};
                if (part == 1)
                    return {qs(column.example), Look::Muted};
                return {column.attribute.empty() ? tr("(left out)") : qs(column.attribute), Look::Choice};
            });
    setColumnWidth(0, 130);
    setColumnWidth(1, 130);
}

void ImportTable::showRecords(const Import& import) {
    QStringList headings(tr("Line"));
    std::vector<std::string> refused;
    if (import) {
        for (const RecordColumn& column : import->layout().columns)
            if (!column.attribute.empty())
                headings << qs(column.attribute);
        for (std::size_t row = 0; row < import->records().size(); ++row)
            refused.push_back(import->refusalOf(row).value_or(Refusal()).attribute);
    }
    present(headings, refused.size(), [import, headings, refused](std::size_t row, int column) -> Cell {
        if (column == 0)
            return {lineOf(import->placeOf(row)), Look::Muted};
        const std::string name = headings[column].toStdString();
        return {qs(toDisplayText(import->records()[row][name])),
                refused[row] == name ? Look::Fault : Look::Plain};
    });
    constexpr int mostFitted = 40;
    for (int column = 0; column < std::min(m_cells->columnCount(), mostFitted); ++column) {
        QString longest;
        for (int row = 0; row < std::min(20, m_cells->rowCount()); ++row)
            if (const QString text = m_cells->index(row, column).data().toString().left(30);
                text.size() > longest.size())
                longest = text;
        fitColumn(column, fontMetrics().horizontalAdvance(longest) + (column == 0 ? 0 : 16));
    }
}

void ImportTable::showFaults(const Import& import) {
    const std::size_t count = import ? import->faultCount() : 0;
    present({tr("Line"), tr("Row is"), tr("Cause")}, count, [import](std::size_t row, int part) -> Cell {
        const RecordImport::Fault fault = import->fault(row);
        if (part == 0)
            return {lineOf(fault.place), Look::Muted};
        return {part == 2 ? qs(fault.message) : fault.isKept ? tr("kept") : tr("left out")};
    });
    fitColumn(0, count == 0 ? 0 : fontMetrics().horizontalAdvance(lineOf(import->fault(count - 1).place)));
    fitColumn(1, fontMetrics().horizontalAdvance(tr("left out")));
}

QString faultInWords(const RecordImport::Fault& fault) {
    return qs(fault.place.text() + ": " + fault.message);
}

} // namespace keyloom::gui
