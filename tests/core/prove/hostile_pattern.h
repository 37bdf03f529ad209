#pragma once

#include "tests/core/prove/hostile_design.h"

namespace keyloom::testing {

/// The parameter that stands where a pattern's key condition would have a shard of three.
constexpr std::string_view shardParameter = "shard";

/// A read with a hand-written plan that follows one entity's keys as a planner would, often with a slip.
/// None if that entity is not in the index that was drawn.
std::optional<Pattern> hostilePattern(Dice& dice, const HostileDesign& design, const Chart& chart);

} // namespace keyloom::testing
