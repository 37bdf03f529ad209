#pragma once

#include "core/exports/export_input.h"

// The model's tables, for the tools that create them. Each throws a DesignFault if DynamoDB would refuse one.
namespace keyloom {

/// A JSON list of CreateTable requests.
Warnings writeCreateTable(const ExportInput& input, const Sink& sink, Task& task);
Warnings writeCloudFormation(const ExportInput& input, const Sink& sink, Task& task);
Warnings writeTerraform(const ExportInput& input, const Sink& sink, Task& task);
Warnings writeCdk(const ExportInput& input, const Sink& sink, Task& task);

} // namespace keyloom
