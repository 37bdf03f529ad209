#pragma once

#include "core/keys/transform.h"

namespace keyloom {

/// An item's block and its row there. It holds for one TableItems only.
using ItemId = std::uint32_t;

constexpr ItemId itemId(std::size_t block, std::size_t row) {
    return static_cast<ItemId>((block << RecordBlock::rowBits) | row);
}
constexpr std::size_t blockOf(ItemId id) {
    return id >> RecordBlock::rowBits;
}
constexpr std::size_t rowOf(ItemId id) {
    return id & (RecordBlock::mostRows - 1);
}

/// The record or literal item behind an item.
struct ItemOrigin {
    /// A position in the chart's entries; none for a literal item.
    std::optional<std::size_t> entry;
    /// In the entity's samples (a marker's owner's), or in the table's literal items.
    std::size_t row = 0;
    bool operator==(const ItemOrigin&) const = default;
};

struct PlacedBlock {
    /// Of its first row.
    ItemOrigin origin;
    RecordBlockPtr records;
    std::shared_ptr<const ItemBlock> items;
};

/// Positions in a view: `first` up to, and not including, `last`.
struct RowRange {
    std::size_t first = 0;
    std::size_t last = 0;
    std::size_t size() const { return last - first; }
    bool operator==(const RowRange&) const = default;
};

/// A table's items, and a sorted view of them for the table and for each index.
struct TableItems {
    std::shared_ptr<const TableLayout> layout;
    std::vector<PlacedBlock> blocks;
    /// By the layout's indexes. Rows are in key order, then table key order, then the samples' order.
    std::vector<std::shared_ptr<const std::vector<ItemId>>> views;

    const std::vector<ItemId>& view(std::size_t index) const { return *views[index]; }
    ItemView item(ItemId id) const { return {*blocks[blockOf(id)].items, rowOf(id)}; }
    RecordView record(ItemId id) const { return (*blocks[blockOf(id)].records)[rowOf(id)]; }
    ItemOrigin origin(ItemId id) const;
    std::optional<ItemId> find(const ItemOrigin& wanted) const;

    /// Compares the given key attributes in turn. Both items must have them.
    std::strong_ordering compare(ItemId left, ItemId right, std::span<const std::size_t> keys) const;
    /// Where the item is in a view, if it is there.
    std::optional<std::size_t> positionIn(std::size_t index, ItemId id) const;
    /// The rows of a view that share the partition key of the row at `position`.
    RowRange partitionAround(std::size_t index, std::size_t position) const;
    /// How many records were refused, and the first of them.
    std::pair<std::size_t, ItemId> refused() const;
    /// Whether another item has the same primary key.
    bool isDuplicate(ItemId id) const;
    /// Each run of the table's rows that share a primary key.
    std::vector<RowRange> duplicates() const;
};

} // namespace keyloom
