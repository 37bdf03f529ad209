#pragma once

#include <string>
#include <vector>

namespace keyloom {

struct Exported {
    std::string text;
    /// What the format can't hold.
    std::vector<std::string> warnings;
};

} // namespace keyloom
