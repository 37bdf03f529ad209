#pragma once

#include "core/diagram/diagram.h"
#include "core/diagram/placement.h"

namespace keyloom {

/// Whether the edge leads to an index, or is part of a link on one.
bool isOffTable(const Diagram& diagram, const DiagramEdge& edge);

/// A box for each node and a line for each edge, with a frame for each table.
BoxGraph boxGraphOf(const Diagram& diagram, QSize (*sizeOf)(const DiagramNode&));

} // namespace keyloom
