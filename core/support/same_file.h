#pragma once

#include <string>

namespace keyloom {

/// Throws an Error if writing `output` would replace `input`, by whatever path or link.
void refuseToReplace(const std::string& input, const std::string& output);

} // namespace keyloom
