#pragma once

#include "core/keys/chart.h"

namespace keyloom::infer {

/// For the entities from `first` on, whose keys are all pinned: adds ids, prefixes and links, and takes away
/// each pin that those make needless. The chart stays as it was.
void addLinks(Model& model, std::size_t first);

/// The attributes that these keys hold whole, each once.
std::vector<std::string> wholeAttributes(const ChartEntry& entry, const std::vector<std::size_t>& keys);

} // namespace keyloom::infer
