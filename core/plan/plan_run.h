#pragma once

#include "core/plan/plan.h"
#include "core/query/query_engine.h"

namespace keyloom {

struct PlanRun {
    /// One, or one for each shard.
    std::vector<ReadRequest> requests;
    /// Of every page of every request. Rows past the limit count as dropped.
    ReadResult result;
};

/// Follows pages up to the limit, and merges shards by sort key. `parameters` have been admitted. Throws as
/// requestsFor does.
PlanRun runPlan(const QueryEngine& engine, const Meaning& meaning, const Plan& plan, ValueView parameters,
                Task& task = Task::unwatched());

} // namespace keyloom
