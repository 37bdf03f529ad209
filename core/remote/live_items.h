#pragma once

#include "core/remote/client.h"
#include "core/remote/item_audit.h"
#include "core/store/table_items.h"

#include <unordered_map>

namespace keyloom {

/// The table keys of an item, as a map.
Value primaryKeyOf(const TableLayout& table, ValueView item);
/// Equal for the items that share a primary key, and in the order of those keys.
std::string primaryKeyBytes(const TableLayout& table, ValueView item);
/// `PK "a", SK "b"`, for messages.
std::string primaryKeyInWords(const TableLayout& table, ValueView item);

/// What is known of the items of one live table. It only grows, so an id stays good.
class LiveItems {
public:
    struct Item : AuditedItem {
        Value key;
    };

    /// The chart must outlive this.
    LiveItems(const Chart& chart, std::size_t table)
        : m_table(chart.tables[table]), m_auditor(chart, table) {}

    const TableLayout& table() const { return m_table; }
    const ItemAuditor& auditor() const { return m_auditor; }
    /// By ItemId. An item that is gone, or not yet read, has no entry and no faults.
    const std::vector<Item>& all() const { return m_items; }

    /// By its table keys.
    bool knows(ValueView item) const { return m_ids.contains(primaryKeyBytes(m_table, item)); }
    ItemId idOf(ValueView item);
    void put(ValueView item, AuditedItem audited);
    /// Reads the items again, consistently.
    void refresh(Client& client, const std::vector<ItemId>& ids);

private:
    const TableLayout& m_table;
    ItemAuditor m_auditor;
    std::vector<Item> m_items;
    std::unordered_map<std::string, ItemId> m_ids;
};

} // namespace keyloom
