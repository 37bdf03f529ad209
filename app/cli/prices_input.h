#pragma once

#include "app/cli/commands.h"
#include "core/cost/prices.h"

namespace keyloom::cli {

/// The prices that a command bills at.
struct PricesInput {
    std::string path;

    /// Adds `--prices FILE`.
    void declare(Arguments& arguments) {
        arguments.option("--prices", path, "A JSON file of prices to use in place of the bundled ones");
    }
    cost::Prices load() const {
        return path.empty() ? cost::Prices::bundled() : cost::Prices::fromFile(path);
    }
};

} // namespace keyloom::cli
