#include "app/gui/cost/sheet_model.h"

#include "app/gui/look/text.h"

namespace keyloom::gui {
namespace {

/// A step's id is one more than its line's row.
constexpr quintptr lineId = 0;

template <class Element>
const Element* elementAt(const std::vector<Element>& list, qsizetype position) {
    return position >= 0 && position < std::ssize(list) ? &list[static_cast<std::size_t>(position)] : nullptr;
}

} // namespace

void SheetModel::show(std::shared_ptr<const cost::Sheet> sheet) {
    if (sheet->headings.size() != m_sheet->headings.size()) {
        beginResetModel();
        m_sheet = sheet;
        m_steps.clear();
        endResetModel();
    }
    m_sheet = std::move(sheet);
    resize({}, static_cast<int>(m_sheet->lines.size()));
    for (int row = 0; row < rowCount(); ++row)
        resize(index(row, 0), static_cast<int>(lineAt(index(row, 0))->steps.size()));
    if (rowCount() > 0)
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    if (columnCount() > 0)
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

void SheetModel::resize(const QModelIndex& parent, int rows) {
    const int before = rowCount(parent);
    if (rows == before)
        return;
    if (rows > before)
        beginInsertRows(parent, before, rows - 1);
    else
        beginRemoveRows(parent, rows, before - 1);
    if (parent.isValid()) {
        m_steps[static_cast<std::size_t>(parent.row())] = rows;
    } else {
        m_steps.resize(static_cast<std::size_t>(rows));
        for (auto row = static_cast<std::size_t>(before); row < m_steps.size(); ++row)
            m_steps[row] = static_cast<int>(m_sheet->lines[row].steps.size());
    }
    if (rows > before)
        endInsertRows();
    else
        endRemoveRows();
}

const cost::Line* SheetModel::lineAt(const QModelIndex& index) const {
    return index.internalId() == lineId ? elementAt(m_sheet->lines, index.row()) : nullptr;
}

const cost::Step* SheetModel::stepAt(const QModelIndex& index) const {
    const cost::Line* line = lineAt(parent(index));
    return line ? elementAt(line->steps, index.row()) : nullptr;
}

QModelIndex SheetModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, static_cast<quintptr>(parent.row()) + 1)
                                         : QModelIndex();
}

QModelIndex SheetModel::parent(const QModelIndex& child) const {
    return child.internalId() == lineId ? QModelIndex()
                                        : createIndex(static_cast<int>(child.internalId() - 1), 0, lineId);
}

int SheetModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid())
        return static_cast<int>(m_steps.size());
    return parent.internalId() == lineId && parent.column() == 0
               ? m_steps[static_cast<std::size_t>(parent.row())]
               : 0;
}

int SheetModel::columnCount(const QModelIndex& /*parent*/) const {
    return static_cast<int>(m_sheet->headings.size());
}

QVariant SheetModel::data(const QModelIndex& index, int role) const {
    if (const cost::Step* step = stepAt(index); step && index.column() == 0 && role == Qt::DisplayRole)
        return qs(step->label + ": " + step->text) + (step->assumed ? tr(" (assumed)") : "");
    const cost::Line* line = lineAt(index);
    const std::string* cell = line ? elementAt(line->cells, index.column()) : nullptr;
    if (!cell)
        return {};
    const bool isMarked = line->assumed && index.column() == columnCount() - 1;
    const QString remark = isMarked ? tr("It rests on assumed inputs. Open the row to see which.")
                           : index.column() == 0 ? qs(line->warning)
                                                 : QString();
    switch (role) {
    case Qt::DisplayRole:
        return (isMarked && !cell->starts_with('<') ? "≈ " : "") + qs(*cell);
    case Qt::ToolTipRole:
        return asToolTip(index.column() == 0 ? (qs(*cell) + '\n' + remark).trimmed() : remark);
    case Qt::AccessibleDescriptionRole:
        return remark;
    default:
        return {};
    }
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const std::string* heading =
        orientation == Qt::Horizontal ? elementAt(m_sheet->headings, section) : nullptr;
    if (heading && role == Qt::TextAlignmentRole)
        return static_cast<int>((section == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    return heading && role == Qt::DisplayRole ? qs(*heading) : QVariant();
}

} // namespace keyloom::gui
