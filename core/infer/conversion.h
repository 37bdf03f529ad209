#pragma once

#include "core/infer/record_matcher.h"
#include "core/support/task.h"

namespace keyloom::infer {

/// An item that stays literal.
struct Leftover {
    enum class Cause : char {
        NoEntity,   ///< No candidate claims it.
        Differs,    ///< The candidate's record for it gives another item, or none.
        LacksKey,   ///< The candidate would give it an index key that it lacks.
        Unwritable, ///< It holds a value that a record in a model file can't.
    };
    std::uint32_t row = 0;
    Cause cause = Cause::NoEntity;
    /// A position in the candidates.
    std::uint32_t candidate = 0;
    /// The key attribute that differs, if one is known to.
    std::optional<std::size_t> key;
};

/// The items of one candidate that are not in one index.
struct Absence {
    std::size_t count = 0;
    Rows examples;
};

struct Conversion {
    struct Share {
        RecordSet records;
        /// The first few of its items.
        Rows examples;
        /// By the table's indexes.
        std::vector<Absence> absences;
    };
    /// By candidate.
    std::vector<Share> shares;
    /// In order of row.
    std::vector<Leftover> leftovers;
};

/// Turns `rows`, which ascend, into the candidates' records, and keeps each whose transform gives its item
/// back.
Conversion convert(const Survey& survey, const Chart& chart, const std::vector<Candidate>& candidates,
                   const Rows& rows, Task& task);
/// The rows that no candidate seems to take. It is quicker than converting them, and less sure.
Rows unmatched(const Survey& survey, const Chart& chart, const std::vector<Candidate>& candidates,
               const Rows& rows, Task& task);

} // namespace keyloom::infer
