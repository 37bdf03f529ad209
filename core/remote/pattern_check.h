#pragma once

#include "core/planner/planned_patterns.h"
#include "core/remote/live_items.h"
#include "core/remote/remark.h"

namespace keyloom {

/// Calls a pattern that can run with each set of admitted parameters, and holds the answers against its
/// meaning over the items that are known.
///
/// Those need not be the whole table: whatever comes back is read and judged too, and a known record counts
/// as missed only if a right answer would hold it whatever else the table has. A difference is reported only
/// if it is still there after the items have been read again, so that a write meanwhile is not taken for one.
Remark checkPattern(Client& client, const Chart& chart, const PlannedPattern& planned,
                    const std::vector<Value>& parameterSets, LiveItems& known, std::size_t mostItems);

} // namespace keyloom
