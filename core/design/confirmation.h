#pragma once

#include "core/design/draft.h"

namespace keyloom::design {

/// Holds a draft against the planner, the prover and the writes. Each way that is not served, or that may
/// have done harm, is distrusted. True if none was.
bool confirm(const Draft& draft, Catalogue& catalogue, Task& task);

} // namespace keyloom::design
