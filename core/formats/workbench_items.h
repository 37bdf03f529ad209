#pragma once

#include "core/model/workbench_marks.h"
#include "core/store/item_store.h"

namespace keyloom::workbench {

/// Equal for two items that DynamoDB would store as one. Empty if a key is missing.
std::string primaryKeyOf(const Table& table, ValueView item);

/// A table's items as its Workbench file listed them, before entities were inferred from them.
struct Relisted {
    /// Its literal items, and those of `entries`.
    RecordSet items;
    /// Positions in the chart.
    std::vector<std::size_t> entries;
};
Relisted relistItems(const Table& table, const ItemStore& store, std::size_t position);

} // namespace keyloom::workbench
