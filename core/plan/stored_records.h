#pragma once

#include "core/query/query_engine.h"

namespace keyloom {

/// The admitted records behind one block of a store's items, row for row, unstored attributes included.
RecordBlockPtr admittedBlock(const ItemStore& store, std::size_t table, std::size_t block);

/// Calls `visit` with each accepted record of a chart entry, in the samples' order, until it returns false.
void forEachRecord(const ItemStore& store, std::size_t entry,
                   const std::function<bool(ItemId, const RecordView&)>& visit,
                   const Task& task = Task::unwatched());

} // namespace keyloom
