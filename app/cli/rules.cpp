#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/check/rules_page.h"

namespace keyloom::cli {
namespace {

class RulesCommand : public Command {
public:
    void declare(Arguments& /*arguments*/) override {}

    Status run() override {
        print(rulesPage());
        return Status::Fine;
    }
};

const Registration<RulesCommand> registration("rules", "Describe the rules of check, in Markdown");

} // namespace
} // namespace keyloom::cli
