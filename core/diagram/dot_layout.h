#pragma once

#include "core/diagram/placement.h"

namespace keyloom {

/// Lays out one connected graph, with no frames, by Graphviz's dot. Calls from several threads take turns.
Placement layOutWithDot(const BoxGraph& graph);

} // namespace keyloom
