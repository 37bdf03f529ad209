#include "app/gui/records/records_model.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "core/dynamo/json.h"
#include "core/keys/literal_items.h"
#include "core/model/model_fields.h"
#include "core/support/lists.h"

namespace keyloom::gui {

RecordsModel::RecordsModel(Document& document, QObject* parent) : GridModel(parent), m_document(document) {}

void RecordsModel::show(RecordOwner owner, const std::vector<std::string>& moreColumns) {
    std::vector<Attribute> columns = recordColumns(m_document.model(), m_document.chart(), owner);
    for (const std::string& name : moreColumns)
        if (!findNamed(columns, name))
            columns.push_back({.name = name, .type = AttributeType::Any});
    const RecordSet& records = recordsOf(m_document.model(), owner);
    reshape(records.size() + 1, columns.size(), [&] {
        m_owner = owner;
        m_records = records;
        m_columns = std::move(columns);
        m_chart = m_document.sharedChart();
        m_transformer = owner.literal
                            ? nullptr
                            : std::make_unique<Transformer>(*m_chart, m_chart->entries[owner.position]);
        m_refusals.clear();
    });
}

const std::optional<Refusal>& RecordsModel::refusal(int row) const {
    if (m_refusals.size() > 512)
        m_refusals.clear();
    const auto [entry, isNew] = m_refusals.try_emplace(row);
    if (isNew && row >= 0 && !isBlank(row)) {
        const RecordView record = m_records[static_cast<std::size_t>(row)];
        entry->second = m_transformer ? m_transformer->transformOne(record.toValue()).refusal
                                      : explainLiteralItem(m_chart->tables[m_owner.position], record);
    }
    return entry->second;
}

bool RecordsModel::isAtFault(const QModelIndex& cell) const {
    const auto& found = refusal(cell.row());
    return found &&
           positionOf(m_columns, found->attribute).value_or(0) == static_cast<std::size_t>(cell.column());
}

QVariant RecordsModel::data(const QModelIndex& cell, int role) const {
    if (isBlank(cell.row()))
        return {};
    if (role == Qt::DisplayRole || role == Qt::EditRole)
        return qs(toDisplayText(shownValue(m_records[static_cast<std::size_t>(cell.row())], m_owner,
                                           m_columns[static_cast<std::size_t>(cell.column())].name)));
    if ((role == Qt::ToolTipRole || role == Qt::AccessibleDescriptionRole) && isAtFault(cell))
        return asToolTip(qs(refusal(cell.row())->message));
    return {};
}

bool RecordsModel::setData(const QModelIndex& cell, const QVariant& text, int /*role*/) {
    const Attribute column = m_columns[static_cast<std::size_t>(cell.column())];
    return m_document.edit(tr("Change %1").arg(qs(column.name)), [&](Model& model) {
        setCells(model, m_owner, static_cast<std::size_t>(cell.row()), {column},
                 {{text.toString().toStdString()}});
    });
}

QVariant RecordsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical)
        return role != Qt::DisplayRole ? QVariant() : isBlank(section) ? "+" : QString::number(section + 1);
    if (section >= std::ssize(m_columns))
        return {};
    const Attribute& column = m_columns[static_cast<std::size_t>(section)];
    if (role == Qt::ToolTipRole)
        return qs(spellingOf(column.type)) + (column.optional ? tr(", optional") : "");
    return role == Qt::DisplayRole ? qs(column.name) : QVariant();
}

Qt::ItemFlags RecordsModel::flags(const QModelIndex& cell) const {
    return GridModel::flags(cell) | (cell.isValid() ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

void RecordDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                           const QModelIndex& cell) const {
    const bool atFault = m_model.isAtFault(cell);
    if (option.state.testFlag(QStyle::State_Selected) || atFault)
        painter->fillRect(option.rect, option.state.testFlag(QStyle::State_Selected) ? theme().selection
                                                                                     : theme().errorTint);
    drawCellBorder(*painter, option.rect);
    QRect area = option.rect.adjusted(cellPadding, 0, -5, -1);
    if (atFault)
        drawIconRight(*painter, area, icon("error", &Theme::error));
    if (m_model.isBlank(cell.row()) && cell.column() == 0)
        drawLine(*painter, area, tr("Type a new record"), valueFont(), theme().faint);
    else
        drawLine(*painter, area, cell.data().toString(), valueFont(), theme().text);
    if (option.state.testFlag(QStyle::State_HasFocus))
        drawFocusFrame(*painter, option.rect);
}

} // namespace keyloom::gui
