#pragma once

#include "core/model/model.h"
#include "tests/support/dice.h"

namespace keyloom::testing {

/// Entities that refer to each other, with reads and writes of every kind and no keys. It has no samples.
Model randomBrief(Dice& dice, std::size_t entities, std::size_t patterns);

} // namespace keyloom::testing
