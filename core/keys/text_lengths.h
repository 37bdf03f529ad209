#pragma once

#include "core/model/model.h"
#include "core/model/template.h"

namespace keyloom {

/// The bytes that every value of the type takes in a key, or 0 if they vary.
std::size_t fixedLength(AttributeType type);
/// The bytes that the filter makes of that many.
std::size_t filteredLength(std::size_t length, const Filter& filter);

} // namespace keyloom
