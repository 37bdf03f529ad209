#pragma once

#include "core/check/write_impact.h"

namespace keyloom::check {

/// Sets its summary and its lines.
void describeImpact(const Chart& chart, WriteImpact& impact);

} // namespace keyloom::check
