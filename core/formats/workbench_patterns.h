#pragma once

#include "core/model/model.h"

namespace keyloom::workbench {

/// Adds a hand-written pattern for each read among Workbench's access patterns, which give an operation and
/// a table but no key values. Returns the names of the others.
std::vector<std::string> addAccessPatterns(Model& model, ValueView patterns,
                                           std::vector<std::string>& warnings);

/// How many of the model's patterns are not as importing those access patterns would give them.
std::size_t countPatternsBeyond(const Model& model, ValueView patterns);

} // namespace keyloom::workbench
