#pragma once

#include "core/check/rule.h"

namespace keyloom::check {

/// The designer's keys for the read: with every table key kept, and then with derived ones open too.
void addIndexRemedies(const PlannedPattern& planned, Remedies& remedies);

} // namespace keyloom::check
