#pragma once

#include "core/design/collection.h"

namespace keyloom::design {

/// Write units a second past which a partition is sharded. DynamoDB's limit is 1,000.
constexpr double mostHeat = 800;

/// Sets the shards, heat and cost of a collection whose keys are laid.
void shardAndPrice(const Brief& brief, const Place& place, Collection& collection);

/// What the way's reads cost at the least, wherever they go.
double leastUsdOf(const Brief& brief, const Way& way);

} // namespace keyloom::design
