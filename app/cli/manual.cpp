#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "app/cli/usage.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <QString>

namespace keyloom::cli {
namespace {

/// The leading \& keeps a line that starts with a dot from being a request.
std::string roff(const std::string& text) {
    return "\\&" + QString::fromStdString(text).replace('\\', "\\e").replace('-', "\\-").toStdString();
}

std::string sectionOf(const CommandUsage& command) {
    std::string heading = command.name;
    std::string options;
    for (const OptionUsage& option : command.options) {
        std::string term = join(option.names, ", ");
        if (option.isPositional())
            heading += ' ' + term;
        else if (option.takesValue)
            term += ' ' + (option.choices.empty() ? "VALUE" : join(option.choices, "|"));
        options += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff(term), roff(option.help));
    }
    return fmt::format(".SS {}\n{}.\n{}", roff(heading), roff(command.summary), options);
}

class ManualCommand : public Command {
public:
    void declare(Arguments& /*arguments*/) override {}

    Status run() override {
        print(R"(.TH KEYLOOM\-CLI 1 "" "Keyloom )" KEYLOOM_VERSION R"("
.SH NAME
keyloom\-cli \- DynamoDB single\-table design, for scripts and CI
.SH SYNOPSIS
.B keyloom\-cli
.I COMMAND
.RI [ OPTION ...]
.SH COMMANDS
)");
        for (const CommandUsage& command : usageOfCommands())
            print(sectionOf(command));
        print(R"(.SH EXIT STATUS
0 if all is well, 1 if the design, the data or the check has errors, and 2 if the call or a file is unusable.
.SH SEE ALSO
.BR keyloom (1)
)");
        return Status::Fine;
    }
};

const Registration<ManualCommand> registration("manual", "Write this program's manual page, in roff");

} // namespace
} // namespace keyloom::cli
