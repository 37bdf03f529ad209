#pragma once

#include "core/dynamo/value.h"

namespace keyloom {

/// As parseJson, for files whose own tools let a field be given twice. The last counts, and `repeats` gets
/// its path.
Value parseLenientJson(std::string_view text, std::vector<std::string>& repeats);

} // namespace keyloom
