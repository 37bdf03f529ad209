#include "app/cli/migration_input.h"

#include "app/cli/terminal.h"
#include "core/support/error.h"

namespace keyloom::cli {

void MigrationInput::declare(Arguments& arguments) {
    older.declare(arguments, "OLD");
    newer.declare(arguments, "NEW");
    arguments.option("--to-table", copyName,
                     "The name for a table's copy, where NEW keeps the old name; default: NAME-v2");
}

migrate::Migration MigrationInput::plan(const PricesInput& prices) const {
    if (older.path == "-" && newer.path == "-")
        throw Error("Only one of OLD and NEW can be standard input.");
    Model before = older.load();
    Model after = newer.load();
    Progress progress("Comparing");
    return migrate::planMigration(std::move(before), std::move(after), copyName, prices.load(),
                                  progress.task());
}

} // namespace keyloom::cli
