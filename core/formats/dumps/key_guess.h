#pragma once

#include "core/model/model.h"
#include "core/support/task.h"

namespace keyloom {

/// Gives the table the keys and indexes that its literal items suggest, and says in `warnings` which and why.
/// `keyNames` is as in DumpedTable. No item may be listed twice.
void guessKeys(Table& table, const std::vector<std::string>& keyNames, std::vector<std::string>& warnings,
               Task& task);

/// The partition key, then the sort key if there is one.
std::vector<KeyAttribute> tableKeyAttributes(const Table& table);

} // namespace keyloom
