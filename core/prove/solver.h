#pragma once

#include "core/prove/scenario.h"

namespace keyloom::prove {

enum class Outcome {
    Impossible, ///< No records and parameters meet the goal.
    Open,       ///< A case is left that it can't rule out.
    TooLarge    ///< It ran out of steps.
};

/// Splits the scenario's goal into cases, and looks for a contradiction in each.
Outcome solve(const Scenario& scenario);

} // namespace keyloom::prove
