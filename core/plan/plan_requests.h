#pragma once

#include "core/plan/plan.h"

namespace keyloom {

/// The plan as a request that still holds its templates and parameters. With `select`, it asks for those
/// attributes, the keys that hold the unstored ones, and what tells entities apart and merges shards.
ReadRequest unboundRequest(const Chart& chart, const Meaning& meaning, const Plan& plan);

/// Why DynamoDB would reject the plan whatever its parameters, if it would.
std::optional<Rejection> rejectionOf(const Chart& chart, const Meaning& meaning, const Plan& plan);

/// One request, or one for each shard. `parameters` have been admitted. Throws a Rejection for the plan, or
/// an Error for a parameter that can't go into it.
std::vector<ReadRequest> requestsFor(const Chart& chart, const Meaning& meaning, const Plan& plan,
                                     ValueView parameters);

} // namespace keyloom
