#pragma once

#include "core/model/model.h"
#include "core/support/task.h"

namespace keyloom::infer {

/// Adds reads for the collections that the entities from `first` on form, on their tables and indexes. Each
/// has a plan.
void addFirstPatterns(Model& model, std::size_t first, Task& task);

} // namespace keyloom::infer
