#pragma once

#include "core/model/model.h"

// Passes over literal items, on all cores. Values are told apart by 64-bit hashes.
namespace keyloom {

/// An attribute that some item has as a short string, number or binary value, as keys are.
struct KeyLike {
    std::string name;
    Type type = Type::Absent;
    std::size_t holders = 0;
    /// Those whose value could not be a key of that type.
    std::size_t misfits = 0;

    KeyAttribute key() const { return {.name = name, .type = type}; }
};
/// In order of first appearance.
std::vector<KeyLike> keyLikeAttributes(const RecordSet& items);

/// Of each item's values of those attributes; 0 for one that lacks any.
std::vector<std::uint64_t> keyHashes(const RecordSet& items, const std::vector<KeyAttribute>& keys);
/// How many items have the key of an earlier one.
std::size_t countRepeats(std::vector<std::uint64_t> hashes);
/// In ascending order: the rows that equal an earlier item, whatever the order of their attributes.
std::vector<std::size_t> repeatedItems(const RecordSet& items);

} // namespace keyloom
