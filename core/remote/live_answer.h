#pragma once

#include "core/plan/plan.h"
#include "core/remote/live_items.h"

namespace keyloom {

/// What an endpoint returned for one call of a pattern.
struct LiveAnswer {
    /// With shards merged and the limit applied, as `runPlan` does.
    std::vector<ItemId> items;
    /// Reading was stopped at the bound, so more may belong.
    bool isCutShort = false;
    /// A Query's items did not come in the order of their sort keys, which is the endpoint's own fault.
    bool breaksKeyOrder = false;
};

/// Runs the plan once for each list of requests, all at once, and adds what comes back to `known`. Each
/// request reads at most about `mostItems`. Throws a RemoteError.
std::vector<LiveAnswer> runLive(Client& client, const Chart& chart, const Meaning& meaning,
                                const std::vector<std::vector<ReadRequest>>& calls, LiveItems& known,
                                std::size_t mostItems);

} // namespace keyloom
