#pragma once

#include <string_view>

namespace keyloom {

/// Whether a request must use a #placeholder for this attribute name. Case is ignored.
bool isReservedWord(std::string_view name);

} // namespace keyloom
