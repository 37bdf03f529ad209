#pragma once

#include "app/cli/commands.h"

namespace keyloom::cli {

/// The model that a command works on.
struct ModelInput {
    std::string path;
    std::string dataFolder;

    /// Adds the next positional argument.
    void declare(Arguments& arguments, const std::string& name = "MODEL");
    /// Adds `MODEL` and `--data DIR`.
    void declareWithData(Arguments& arguments);
    /// Prints the file's warnings on standard error.
    Model load() const;
};

} // namespace keyloom::cli
