#pragma once

#include "core/writes/write_impact.h"

namespace keyloom {

/// Sets its summary and its lines.
void describeImpact(const Chart& chart, WriteImpact& impact);

} // namespace keyloom
