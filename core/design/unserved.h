#pragma once

#include "core/design/brief.h"

namespace keyloom::design {

/// `read` is as it stands in the design that was made from the brief.
UnservedRead explainUnserved(const Brief& brief, const PlannedPattern& read, const Chart& chart);

} // namespace keyloom::design
