#include "app/cli/blocks_text.h"
#include "app/cli/migration_input.h"
#include "core/dynamo/json.h"
#include "core/migrate/migration_text.h"
#include "core/support/files.h"
#include "core/support/same_file.h"

namespace keyloom::cli {
namespace {

class DiffCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        m_input.declare(arguments);
        m_prices.declare(arguments);
        arguments.choice("--format", m_format, {"text", "json", "markdown"}, "How to write the steps");
        arguments.option("-o,--output", m_output, "Write to this file");
    }

    Status run() override {
        for (const std::string& path : {m_input.older.path, m_input.newer.path, m_prices.path})
            refuseToReplace(path, m_output);
        const migrate::Migration migration = m_input.plan(m_prices);
        writeFile(m_output, textOf(migration));
        return migration.faults.empty() ? Status::Fine : Status::Faults;
    }

private:
    std::string textOf(const migrate::Migration& migration) const {
        if (m_format == "json")
            return toPrettyJson(toJsonValue(migration)) + '\n';
        const migrate::Blocks blocks = describe(migration);
        return m_format == "markdown" ? toMarkdown(blocks) : blocksText(blocks, m_output == "-");
    }

    MigrationInput m_input;
    PricesInput m_prices;
    std::string m_format;
    std::string m_output = "-";
};

const Registration<DiffCommand> registration("diff", "Give the steps from one version of a model to another");

} // namespace
} // namespace keyloom::cli
