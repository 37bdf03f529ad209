#pragma once

#include "core/design/name_sets.h"
#include "core/planner/planned_patterns.h"

namespace keyloom::design {

/// A filter may save an index only where it reads about this many items at most.
constexpr double mostItemsFiltered = 100;

/// How much of one entity's key on one index is still the designer's to choose.
enum class Slot {
    Free,
    SortOnly, ///< A link gives the partition key, but its own read is not served yet.
    Taken
};

/// The model's reads as they stand.
struct Standing {
    std::vector<PlannedPattern> plans;
    /// By `plans`: it has a plan that is proved, and reads no whole entity unless it accepts a Scan.
    std::vector<bool> served;

    Standing(const Model& model, const Chart& chart, Task& task);
};

/// By the chart's entries, then by their table's indexes.
std::vector<std::vector<Slot>> slotsOf(const Model& model, const Chart& chart, const Standing& standing,
                                       bool keepTableKeys);

/// Whether nobody has begun to design the table: it has no pin, link or index in use.
bool isBlank(const Model& model, const Chart& chart, std::size_t table);

} // namespace keyloom::design
