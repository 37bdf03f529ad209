#pragma once

#include "core/exports/export_input.h"

// The sample items, in key order, as DynamoDB loads them. Those that it would refuse or overwrite are left
// out with a warning.
namespace keyloom {

/// A BatchWriteItem request a line, for every table.
Warnings writeBatchWrites(const ExportInput& input, const Sink& sink, Task& task);
/// An item a line, for the input's table.
Warnings writeS3Import(const ExportInput& input, const Sink& sink, Task& task);

} // namespace keyloom
