#pragma once

#include "core/dynamo/condition.h"

namespace keyloom {

/// What a ProjectionExpression keeps of an item. No path may hold another.
Value projectPaths(const std::vector<Path>& paths, const AttributeLookup& item);

} // namespace keyloom
