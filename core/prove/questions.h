#pragma once

#include "core/prove/proof.h"
#include "core/prove/read.h"
#include "core/prove/scenario.h"

namespace keyloom::prove {

/// Can records of these entries have this fault?
struct Question {
    Witness::Fault fault = Witness::Fault::Missing;
    /// Positions in the chart's entries, in the order of a witness's records.
    std::vector<std::size_t> entries;
    /// Null for SharedKey.
    const Read* read = nullptr;
};

/// A computed attribute can be an unknown of its own, or be replaced by its template. Both are sound, and
/// each proves things that the other can't.
enum class Computed { NamedOnesWhole, Replaced };

/// Gives the empty `scenario` the goal that a counterexample meets. Its records are numbered as `entries`.
void pose(const Chart& chart, const Question& question, Computed computed, Scenario& scenario);

} // namespace keyloom::prove
