#pragma once

#include "core/layers/context.h"

namespace keyloom::layers {

/// Another item that follows a record.
struct Companion {
    enum class Kind { Marker, Counter, Copy };
    Kind kind = Kind::Marker;
    std::size_t entry = 0;
    /// What the marker holds, the counter, or what is copied.
    Names attributes;
    /// The record's attributes that make its key. Absent if it takes a query to find.
    std::optional<Names> by;
};

/// The entity's markers and copies, and the parents that count it. Warns of a parent that can't be found.
std::vector<Companion> companionsOf(Context& context, std::size_t position);
/// "the copy Contact", "User's postCount".
std::string inWords(const Context& context, const Companion& companion);
/// The spec of the read that finds every copy of one original. Throws an Error if there is none.
Expr queryForCopies(Context& context, const EntityFacts& original, const EntityFacts& copy);

} // namespace keyloom::layers
