#pragma once

#include "core/check/report.h"

namespace keyloom::check {

/// Fills in the report's plans, proofs and clashes: the costly part of a check.
void planAndProve(Report& report, const Report* previous, Task& task);

} // namespace keyloom::check
