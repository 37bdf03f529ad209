#pragma once

#include "core/exports/export_input.h"

// One call of the input's pattern, with its values filled in.
namespace keyloom {

/// For a POSIX shell and version 2 of the AWS CLI.
Warnings writeAwsCli(const ExportInput& input, const Sink& sink, Task& task);
/// Statements and nothing else. The warnings say what they leave to the request that carries them.
Warnings writePartiql(const ExportInput& input, const Sink& sink, Task& task);

} // namespace keyloom
