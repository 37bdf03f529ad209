#pragma once

#include "core/design/collection.h"

namespace keyloom::design {

/// Gives the members sort keys under which each way's records lie side by side, in order, and with nothing
/// between them. The collection has its ways, partition and members' entries. False if no keys can.
bool laySortKeys(const Brief& brief, const Place& place, Collection& collection);

/// The text with which the entry's present sort key starts there. Empty if it starts with a value.
std::string heldLabel(const Chart& chart, std::size_t index, std::size_t entry);

} // namespace keyloom::design
