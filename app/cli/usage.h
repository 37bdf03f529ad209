#pragma once

#include <string>
#include <vector>

// What the commands take, for the manual page and shell completion.
namespace keyloom::cli {

struct OptionUsage {
    /// With their dashes. A positional argument has one, without.
    std::vector<std::string> names;
    std::string help;
    bool takesValue = false;
    std::vector<std::string> choices;

    bool isPositional() const { return !names.front().starts_with('-'); }
};

struct CommandUsage {
    std::string name;
    std::string summary;
    std::vector<OptionUsage> options;
};

std::vector<CommandUsage> usageOfCommands();

} // namespace keyloom::cli
