#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "app/cli/usage.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::cli {
namespace {

/// The script's cases for one command. They match "command previous-word current-word".
std::string casesOf(const CommandUsage& command) {
    std::string cases;
    std::vector<std::string> flags{"--help"};
    for (const OptionUsage& option : command.options) {
        if (option.isPositional())
            continue;
        flags.push_back(option.names.back());
        if (!option.choices.empty())
            cases += fmt::format("    '{} {} '*) words='{}' ;;\n", command.name, option.names.back(),
                                 join(option.choices, " "));
    }
    return cases + fmt::format("    '{} '*' -'*) words='{}' ;;\n", command.name, join(flags, " "));
}

class CompletionCommand : public Command {
public:
    void declare(Arguments& /*arguments*/) override {}

    Status run() override {
        std::vector<std::string> names;
        std::string cases;
        for (const CommandUsage& command : usageOfCommands()) {
            names.push_back(command.name);
            cases += casesOf(command);
        }
        print(fmt::format(R"sh(_keyloom_cli() {{
    local current=${{COMP_WORDS[COMP_CWORD]}} words=
    case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD - 1]}} $current" in
{}    esac
    ((COMP_CWORD > 1)) || words='{} --help --version'
    COMPREPLY=($(compgen -W "$words" -- "$current"))
}}
complete -o default -F _keyloom_cli keyloom-cli
)sh",
                          cases, join(names, " ")));
        return Status::Fine;
    }
};

const Registration<CompletionCommand> registration("completion", "Write the completion script for bash");

} // namespace
} // namespace keyloom::cli
