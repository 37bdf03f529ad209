#pragma once

#include "core/check/rule.h"

namespace keyloom::check {

/// Keys made for the read: on an index that has room for its entities, or on a new one.
void addIndexRemedies(const Report& report, const PlannedPattern& planned, Remedies& remedies);

} // namespace keyloom::check
