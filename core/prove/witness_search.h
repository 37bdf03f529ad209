#pragma once

#include "core/prove/scenario.h"

#include <functional>

namespace keyloom::prove {

/// A value for each of a scenario's variables, as a record or a caller would give it.
using Assignment = std::vector<Value>;

/// Offers `accept` assignments that seem to meet the scenario's goal, the most natural first, until it
/// takes one or the search has run long enough. Returns whether it took one.
bool searchAssignments(const Scenario& scenario, std::string_view delimiter,
                       const std::function<bool(const Assignment&)>& accept);

} // namespace keyloom::prove
