#pragma once

#include "app/cli/commands.h"
#include "core/remote/client.h"

namespace keyloom::cli {

/// Where a command connects to.
struct EndpointArguments {
    EndpointChoice choice;

    /// Adds `--endpoint-url`, `--profile` and `--region`.
    void declare(Arguments& arguments);
    Endpoint resolve() const { return resolveEndpoint(choice); }
};

/// Lines that give the account, the region and the endpoint, to print before changing anything.
std::string destinationText(const Endpoint& endpoint, const std::string& account);

} // namespace keyloom::cli
