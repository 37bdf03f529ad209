#pragma once

#include "core/model/model.h"

namespace keyloom::infer {

/// For the entities from `first` on, whose keys are all pinned: adds ids, prefixes and links, and takes away
/// each pin that those make needless. The chart stays as it was.
void addLinks(Model& model, std::size_t first);

} // namespace keyloom::infer
