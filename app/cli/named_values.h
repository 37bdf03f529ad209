#pragma once

#include <map>
#include <string>
#include <vector>

namespace keyloom::cli {

/// From each `--param NAME=VALUE`. Throws an Error for another shape, or a repeated name.
std::map<std::string, std::string> namedValues(const std::vector<std::string>& pairs);

} // namespace keyloom::cli
