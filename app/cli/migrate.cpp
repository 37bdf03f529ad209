#include "app/cli/blocks_text.h"
#include "app/cli/endpoint_arguments.h"
#include "app/cli/migration_input.h"
#include "app/cli/terminal.h"
#include "core/dynamo/json.h"
#include "core/migrate/run_text.h"

namespace keyloom::cli {
namespace {

constexpr std::uint64_t mostConcurrency = 1000;

class MigrateCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        m_input.declare(arguments);
        m_endpoint.declare(arguments);
        arguments.flag("--apply", m_options.apply, "Make the changes; without it, this only reads");
        arguments.flag("--drop", m_options.drop,
                       "Also drop indexes, remove what NEW has no use for, and turn on a time to live");
        arguments.flag(
            "--refresh", m_options.refresh,
            "Replace earlier copies that differ from the old table; with --drop, delete those it lacks");
        arguments.option("--segments", m_share,
                         "This machine's share of the scan: 2/4 for the second of four");
        arguments.option("--write-units", m_writeUnits,
                         "The most write units a second; 0 is half the table's capacity, or 2,000 on demand");
        arguments.option("--read-units", m_readUnits,
                         "The most read units a second; 0 is half the table's capacity, or 6,000 on demand");
        arguments.option("--concurrency", m_concurrency, "The most requests in flight");
        arguments.option("--checkpoint", m_options.checkpoint,
                         "The file that lets a stopped run go on; default: one in your cache folder");
        arguments.choice("--format", m_format, {"text", "json"}, "How to write the result");
    }

    Status run() override {
        if (m_concurrency < 1 || m_concurrency > mostConcurrency)
            throw Error("--concurrency", "Give a number from 1 to " + std::to_string(mostConcurrency) + '.');
        m_options.concurrency = m_concurrency;
        m_options.share = at("--segments", [&] { return migrate::Share::parse(m_share); });
        m_options.rates = {static_cast<double>(m_readUnits), static_cast<double>(m_writeUnits)};
        const migrate::Migration migration = m_input.plan();
        for (const std::string& fault : migration.faults)
            printError(fault);
        if (!migration.faults.empty())
            return Status::Faults;
        const migrate::RunResult result = carryOut(migration);
        print(m_format == "json" ? toPrettyJson(toJsonValue(migration, result)) + '\n'
                                 : textOf(migration, result));
        return result.isSound ? Status::Fine : Status::Faults;
    }

private:
    migrate::RunResult carryOut(const migrate::Migration& migration) const {
        Progress progress(m_options.apply ? "Migrating" : "Dry run");
        Client client(m_endpoint.resolve(), progress.task(), m_options.clientOptions());
        if (m_format == "text")
            print(destinationText(client.endpoint(), client.account()) + '\n');
        else
            printNote("Working on " + client.endpoint().url + " in " + client.endpoint().region + '.');
        // A line every so often, so that a log shows that a long run is alive.
        using Clock = std::chrono::steady_clock;
        constexpr std::chrono::seconds quiet{10};
        Clock::time_point next = Clock::now() + quiet;
        return migrate::runMigration(client, migration, m_options, [&](const std::string& activity) {
            if (Clock::now() < next)
                return;
            printNote(activity);
            next = Clock::now() + quiet;
        });
    }

    std::string textOf(const migrate::Migration& migration, const migrate::RunResult& result) const {
        migrate::Blocks blocks = describe(migration, result, {"--drop", "--refresh"});
        const bool offersApply = !m_options.apply && !migration.steps.empty();
        blocks.push_back(
            {migrate::Block::Kind::Title,
             verdictOf(migration, result) + (offersApply ? " Add --apply to make the changes." : "")});
        return blocksText(blocks);
    }

    MigrationInput m_input;
    EndpointArguments m_endpoint;
    migrate::RunOptions m_options;
    std::string m_share;
    std::uint64_t m_readUnits = 0;
    std::uint64_t m_writeUnits = 0;
    std::uint64_t m_concurrency = migrate::RunOptions().concurrency;
    std::string m_format;
};

const Registration<MigrateCommand> registration("migrate",
                                                "Take live tables from one version of a model to another");

} // namespace
} // namespace keyloom::cli
