#pragma once

#include "core/plan/plan.h"
#include "tests/support/dice.h"

namespace keyloom::testing {

/// A small design with linked and pinned keys, odd indexes, read patterns of every kind, and samples drawn
/// from a few awkward values: prefixes of each other, 9 and 10, mixed case, one instant in two spellings.
Model randomModel(Dice& dice);

/// Values for the meaning's parameters, from those that the samples are drawn from. Some are refused.
Value randomParameters(Dice& dice, const Meaning& meaning);

} // namespace keyloom::testing
