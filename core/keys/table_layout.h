#pragma once

#include "core/model/model.h"

namespace keyloom {

/// The table itself or one of its indexes. Keys are positions in the table's `keys`.
struct IndexLayout {
    /// Empty for the table itself.
    std::string name;
    bool local = false;
    std::vector<std::size_t> partitionKey;
    std::vector<std::size_t> sortKey;
    Projection projection;

    bool isTable() const { return name.empty(); }
    bool isGlobal() const { return !isTable() && !local; }
    /// The partition key's attributes, then the sort key's.
    std::vector<std::size_t> keys() const;
    bool hasKey(std::size_t key) const;
    bool operator==(const IndexLayout&) const = default;
};

/// A table with its key attributes numbered.
struct TableLayout {
    std::string name;
    std::vector<KeyAttribute> keys;
    /// The table itself comes first.
    std::vector<IndexLayout> indexes;
    std::string typeAttribute;

    static TableLayout of(const Table& table);

    const IndexLayout& primary() const { return indexes.front(); }
    std::optional<std::size_t> keyPosition(std::string_view attribute) const;
    /// The empty name is the table's.
    std::optional<std::size_t> indexPosition(std::string_view index) const;
    /// The index's keys, then those of the table that are not among them: what identifies an entry.
    std::vector<std::size_t> entryKeys(const IndexLayout& index) const;
    bool projects(const IndexLayout& index, std::string_view attribute) const;
    bool operator==(const TableLayout&) const = default;
};

} // namespace keyloom
