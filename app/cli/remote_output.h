#pragma once

#include "app/cli/terminal.h"
#include "core/remote/endpoint.h"
#include "core/remote/remark.h"

// What deploy, verify and pull print.
namespace keyloom::cli {

/// Its level and its message; then indented, its examples and its advice.
std::string remarkText(const Remark& remark);

/// A map of the region and the endpoint, which starts a command's JSON.
Value destinationJson(const Endpoint& endpoint);

/// Shows each stage as the label of the progress bar.
Narrator narratorOf(Progress& progress);

} // namespace keyloom::cli
