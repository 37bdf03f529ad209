#pragma once

#include "core/formats/records/chunk_cutter.h"

#include <functional>

namespace keyloom {

/// What one core works with. The batch is empty when a chunk arrives.
struct ChunkWorker {
    Chunk chunk;
    RecordBlockBuilder builder;
    RecordBatch batch;
};

/// Hands on what was prepared from a chunk. False stops the reading.
using ChunkStep = std::function<bool()>;

/// Takes chunks from `next` until it returns false, and calls `prepare` for several at once. The steps that
/// it returns run one at a time, in the input's order.
void workOnChunks(const std::function<bool(Chunk&)>& next,
                  const std::function<ChunkStep(ChunkWorker&)>& prepare);

} // namespace keyloom
