#pragma once

#include "core/formats/records/chunk_cutter.h"

namespace keyloom {

/// Each piece of the chunk becomes a record or a bad row.
void parseJsonRecords(const Chunk& chunk, RecordBlockBuilder& builder, RecordBatch& batch);

/// Empty for valid UTF-8; otherwise a bad row's message.
std::string_view encodingFault(std::string_view text);

} // namespace keyloom
