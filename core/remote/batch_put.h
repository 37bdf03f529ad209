#pragma once

#include "core/remote/client.h"

namespace keyloom {

/// Writes `itemAt(0)` to `itemAt(count - 1)`, which have different keys, in parallel batches. It replaces
/// any item with the same key. What the table leaves unprocessed or throttles is sent again for as long as
/// it accepts anything. Reports progress to the client's task.
void putItems(Client& client, std::string_view table, std::size_t count,
              const std::function<Value(std::size_t)>& itemAt);

} // namespace keyloom
