#pragma once

#include "core/design/name_sets.h"

namespace keyloom::design {

struct Brief;

/// One way to divide a read's conditions between a key, a sparse index and a filter.
struct Way {
    /// A position in the brief's needs.
    std::size_t need = 0;
    /// The attributes that the key condition fixes, and the one that must come next in the key.
    Names fixed;
    std::string order;
    /// False where `order` is only searched by prefix.
    bool sorted = false;
    /// Clauses that the index keeps true by holding no other records.
    Names sparse;
    /// Optional attributes that the index must keep present in the same way.
    Names mustExist;
    /// The attributes that a filter tests.
    Names filtered;
    /// It filters so much that it is taken only if no other way has a key at all.
    bool isLastResort = false;
    /// Items read in a call, and the share of each entity's records that is in the index.
    double examined = 1;
    double share = 1;
    bool operator==(const Way&) const = default;
};

/// A read that the designer must find a key for.
struct Need {
    /// A position in the standing's plans.
    std::size_t read = 0;
    /// The returned entries and the parent, rising.
    Positions entries;
    /// The optional attributes that every returned record has.
    Names present;
    /// The attributes that an index must project; none for whole records.
    Names projected;
    /// Positions in the brief's ways, best first. None if only a filter over a whole entity would do.
    Positions ways;
    /// Not a read: it keeps the table's partition key one that a local index could serve this read with.
    bool isAnchor = false;
};

/// Fills in the brief's needs and ways.
void addNeeds(Brief& brief);

} // namespace keyloom::design
