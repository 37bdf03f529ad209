#pragma once

#include "core/store/table_items.h"
#include "core/support/task.h"

namespace keyloom {

/// Sorts the items that belong in an index. Rows of `previous` whose keys are unchanged keep their order
/// and are merged with the rest. `table` needs its layout and blocks.
std::shared_ptr<const std::vector<ItemId>> sortedView(const TableItems& table, std::size_t index,
                                                      const TableItems* previous, const Task& task);

} // namespace keyloom
