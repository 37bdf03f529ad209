#pragma once

#include "core/exports/pattern/pattern_call.h"

namespace keyloom {

/// Adds the write with all that must change with it: markers, counters, copies and the rest of its
/// transaction.
void addWrites(PatternCall& call, const ExportInput& input, const Pattern& pattern, const Task& task);

} // namespace keyloom
