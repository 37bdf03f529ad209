#include "app/gui/items/items_model.h"

#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "core/dynamo/json.h"
#include "core/edit/record_edits.h"

namespace keyloom::gui {
namespace {

constexpr std::size_t mostCached = 256;

} // namespace

void ItemsModel::setListing(std::shared_ptr<const ItemListing> listing) {
    const IndexLayout& layout = listing->layout();
    reshape(listing->size(), layout.keys().size() + std::max<std::size_t>(1, listing->attributeColumns()),
            [&] {
                m_partitionColumns = static_cast<int>(layout.partitionKey.size());
                m_keyColumns = static_cast<int>(layout.keys().size());
                m_kinds = itemKinds(*listing->store(), listing->table());
                m_rows.clear();
                m_partitions.clear();
                m_listing = std::move(listing);
            });
}

const ItemRow& ItemsModel::row(int position) const {
    if (const auto found = m_rows.find(position); found != m_rows.end())
        return found->second;
    if (m_rows.size() == mostCached)
        m_rows.clear();
    return m_rows[position] = m_listing->row(static_cast<std::size_t>(position));
}

const PartitionSummary& ItemsModel::partition(int position) const {
    const auto wanted = static_cast<std::size_t>(position);
    for (const PartitionSummary& each : m_partitions)
        if (wanted >= each.rows.first && wanted < each.rows.last)
            return each;
    if (m_partitions.size() == mostCached)
        m_partitions.clear();
    return m_partitions.emplace_back(m_listing->partition(wanted));
}

const ItemCell* ItemsModel::cellAt(const QModelIndex& cell) const {
    if (!cell.isValid())
        return nullptr;
    const ItemRow& item = row(cell.row());
    auto column = static_cast<std::size_t>(cell.column());
    for (const std::vector<ItemCell>* cells : {&item.partitionKey, &item.sortKey, &item.attributes}) {
        if (column < cells->size())
            return &(*cells)[column];
        column -= cells->size();
    }
    return nullptr;
}

std::optional<QColor> ItemsModel::colourOf(int position) const {
    const Chart& chart = m_listing->store()->chart();
    const ItemOrigin origin = m_listing->items().origin(m_listing->id(static_cast<std::size_t>(position)));
    if (origin.entry)
        return entityColour(ownerOf(chart, m_listing->table(), origin).position);
    const auto kind = std::ranges::find(m_kinds, row(position).kind);
    return kind == m_kinds.end()
               ? std::nullopt
               : std::optional(entityColour(static_cast<std::size_t>(kind - m_kinds.begin())));
}

QVariant ItemsModel::data(const QModelIndex& cell, int role) const {
    const ItemCell* found = cellAt(cell);
    if (!found)
        return {};
    if (role == Qt::DisplayRole || role == Qt::EditRole)
        return qs(toDisplayText(found->value));
    if (role != Qt::ToolTipRole && role != Qt::AccessibleTextRole)
        return {};
    QString text = qs(found->name) + ": " + qs(toDisplayText(found->value));
    if (cell.column() < m_keyColumns &&
        m_listing->items().isDuplicate(m_listing->id(static_cast<std::size_t>(cell.row()))))
        text += '\n' + tr("Another item has the same primary key.");
    return role == Qt::ToolTipRole ? asToolTip(text) : text;
}

QVariant ItemsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || !m_listing || section > m_keyColumns)
        return {};
    if (section == m_keyColumns)
        return tr("Attributes");
    const std::size_t key = m_listing->layout().keys()[static_cast<std::size_t>(section)];
    return (section < m_partitionColumns ? tr("Partition key: %1") : tr("Sort key: %1"))
        .arg(qs(m_listing->items().layout->keys[key].name));
}

Qt::ItemFlags ItemsModel::flags(const QModelIndex& cell) const {
    return GridModel::flags(cell) | (cell.isValid() ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

} // namespace keyloom::gui
