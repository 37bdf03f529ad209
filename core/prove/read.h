#pragma once

#include "core/plan/plan.h"
#include "core/prove/relations.h"

namespace keyloom::prove {

/// One comparison of a key condition. BETWEEN makes two.
struct KeyTest {
    /// A position in the table's keys.
    std::size_t key = 0;
    Relations relations = 0;
    Template bound;
};

/// What a BETWEEN implies: a key between two texts starts as they both do. Its two tests, taken one at a
/// time, don't show this.
struct Enclosure {
    KeyTest start;
    /// Between 'A#…' and 'A$', a key starts with 'A#' or else is exactly 'A$'.
    std::optional<KeyTest> orElse;
};

/// A meaning and a plan, taken apart once for all the questions about them. Both must outlive it.
struct Read {
    /// Throws a Rejection for a key condition that DynamoDB would refuse.
    Read(const Chart& whole, const Meaning& meant, const Plan& planned);

    const Chart& chart;
    const Meaning& meaning;
    const Plan& plan;
    const TableLayout& table;
    const IndexLayout& index;
    /// Whose attributes the filter sees: the table's, where a local index fetches from it.
    const IndexLayout& filtered;
    std::vector<KeyTest> keyTests;
    std::optional<Enclosure> enclosure;
    /// The attributes that the meaning names.
    std::vector<std::string> named;

    /// Returned, or the `with` parent.
    bool means(std::size_t entry) const;
};

} // namespace keyloom::prove
