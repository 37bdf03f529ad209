#pragma once

#include "core/planner/planned_patterns.h"
#include "core/remote/live_items.h"
#include "core/store/item_store.h"

namespace keyloom {

/// Finds parameters that make the read patterns of one table meet its live items.
class LiveParameters {
public:
    /// Everything given must outlive it.
    LiveParameters(const Model& model, const std::shared_ptr<const Chart>& chart, const LiveItems& items,
                   Task& task);

    /// Up to `most` different sets that the plan accepts, admitted: the pattern's example, then some that
    /// should find items with faults, then some from all over the table.
    std::vector<Value> forPattern(const PlannedPattern& planned, std::size_t most) const;

private:
    std::vector<const LiveItems::Item*> sourcesFor(const Meaning& meaning, std::size_t most) const;

    const LiveItems& m_items;
    Task& m_task;
    /// The live records as samples; an entity that has none keeps the model's.
    ItemStore m_store;
};

} // namespace keyloom
