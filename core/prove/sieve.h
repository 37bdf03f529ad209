#pragma once

#include "core/prove/read.h"

// Most entities have nothing to do with a read, or with each other, and their templates' literals show it.
// These tests take nanoseconds. A no is certain; a yes leaves the question to the solver.
namespace keyloom::prove {

bool mayBeRead(const Read& read, std::size_t entry);
bool mayShareKey(const Chart& chart, const ChartEntry& first, const ChartEntry& second);

} // namespace keyloom::prove
