#pragma once

#include "core/layers/context.h"
#include "core/support/task.h"

namespace keyloom::layers {

/// Adds a method for each read that has a right plan.
void describeReads(Context& context, Task& task);

} // namespace keyloom::layers
