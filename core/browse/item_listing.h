#pragma once

#include "core/store/item_store.h"

namespace keyloom {

struct ItemFilter {
    /// One of `itemKinds`; empty for all.
    std::string kind;
    /// Found in any attribute's name or value, whatever its case.
    std::string text;
    bool isEmpty() const { return kind.empty() && text.empty(); }
    bool operator==(const ItemFilter&) const = default;
};

struct ItemCell {
    std::string name;
    Value value;
    /// A key attribute of the table or of an index.
    bool isKey = false;
};

struct ItemRow {
    std::vector<ItemCell> partitionKey;
    std::vector<ItemCell> sortKey;
    /// What the index projects: the item's own data first, then what repeats its keys.
    std::vector<ItemCell> attributes;
    /// Its entity, or what a literal item's type attribute says.
    std::string kind;
};

struct PartitionSummary {
    /// In the listing.
    RowRange rows;
    /// Of the whole partition, whatever the filter. Bytes are left out where adding them up would be slow.
    std::size_t items = 0;
    std::optional<std::size_t> bytes;
};

/// A table or an index as the item view shows it. Reading a row costs the same at any size.
class ItemListing {
public:
    /// With a filter this reads every item.
    ItemListing(std::shared_ptr<const ItemStore> store, std::size_t table, std::size_t index,
                const ItemFilter& filter = {}, Task& task = Task::unwatched());

    const std::shared_ptr<const ItemStore>& store() const { return m_store; }
    std::size_t table() const { return m_table; }
    std::size_t index() const { return m_index; }
    const TableItems& items() const { return m_store->tables()[m_table]; }
    const IndexLayout& layout() const { return items().layout->indexes[m_index]; }

    std::size_t size() const { return m_rows->size(); }
    ItemId id(std::size_t position) const { return (*m_rows)[position]; }
    ItemRow row(std::size_t position) const;
    PartitionSummary partition(std::size_t position) const;
    std::optional<std::size_t> positionOf(ItemId id) const;
    /// No row has more attributes than this.
    std::size_t attributeColumns() const;

private:
    std::shared_ptr<const ItemStore> m_store;
    std::size_t m_table;
    std::size_t m_index;
    std::shared_ptr<const std::vector<ItemId>> m_rows;
};

/// The entities of a table, then the kinds among its first literal items.
std::vector<std::string> itemKinds(const ItemStore& store, std::size_t table);
/// "412 B", "1.0 KB".
std::string sizeInWords(std::size_t bytes);

} // namespace keyloom
