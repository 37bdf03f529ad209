#pragma once

#include "core/formats/records/chunk_cutter.h"

namespace keyloom {

/// Each piece of the chunk becomes a record or a bad row.
void parseJsonRecords(const Chunk& chunk, const Mends& mends, RecordBlockBuilder& builder,
                      RecordBatch& batch);

/// Empty for valid UTF-8; otherwise a bad row's message.
std::string encodingFault(std::string_view text, const Mends& mends);

} // namespace keyloom
