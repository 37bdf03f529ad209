#pragma once

#include "app/cli/model_input.h"
#include "app/cli/prices_input.h"
#include "core/migrate/migration.h"

namespace keyloom::cli {

/// The two versions that `diff` and `migrate` work on.
struct MigrationInput {
    ModelInput older;
    ModelInput newer;
    std::string copyName;

    /// Adds `OLD`, `NEW` and `--to-table`.
    void declare(Arguments& arguments);
    migrate::Migration plan(const PricesInput& prices = {}) const;
};

} // namespace keyloom::cli
