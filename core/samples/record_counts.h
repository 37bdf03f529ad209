#pragma once

#include "core/samples/recipe.h"

namespace keyloom::samples {

/// Sets each recipe's count in proportion to `count` and `fanOut`. Even a rare entity gets a few records, and
/// what an entity has no distinct values for goes to the others.
void shareOutRecords(const Model& model, Recipes& recipes, std::size_t total);

} // namespace keyloom::samples
