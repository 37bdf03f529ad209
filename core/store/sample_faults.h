#pragma once

#include "core/store/item_store.h"

namespace keyloom {

/// Samples that give no item, or that share a primary key.
struct SampleFault {
    enum class Kind { Refused, DuplicateKey };
    Kind kind = Kind::Refused;
    std::size_t table = 0;
    ItemOrigin origin;
    /// Names the sample and the cause.
    std::string message;
    std::optional<Refusal> refusal;
};

struct SampleFaults {
    /// The first few of each kind for each entity or table. Oversized samples are a kind of their own.
    std::vector<SampleFault> listed;
    std::size_t refused = 0;
    /// Items, not keys.
    std::size_t duplicates = 0;
};

SampleFaults findSampleFaults(const ItemStore& store, std::size_t mostOfEach);

} // namespace keyloom
