#pragma once

#include "core/samples/expected_counts.h"
#include "core/samples/recipe.h"

namespace keyloom::samples {

/// Sets each recipe's count in proportion to the expected one. Even a rare entity gets a few records, and
/// what an entity has no distinct values for goes to the others.
void shareOutRecords(const Model& model, const std::vector<ExpectedCount>& expected, Recipes& recipes,
                     std::size_t total);

} // namespace keyloom::samples
