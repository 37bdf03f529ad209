#pragma once

#include "core/planner/demands.h"

namespace keyloom {

/// A test of one sort key attribute that may take in every record of a meaning.
struct SortTest {
    /// Empty to take the whole partition.
    Condition condition;
    /// The attributes that it fixes or bounds.
    std::vector<std::string> attributes;
};

/// Rival tests, from the plainest to the narrowest.
using SortRivals = std::vector<SortTest>;

/// Tests for keys of the given shapes, and of the `with` parent's. Each list of rivals is wider than the
/// one before it. They are proposals: only a proof says which are right.
std::vector<SortRivals> sortTestsFor(const KeyAttribute& key, const std::vector<KeyShape>& shapes,
                                     const std::vector<KeyShape>& parent, const Demands& demands);

} // namespace keyloom
