#pragma once

#include "core/prove/scenario.h"

namespace keyloom::prove {

/// A value for the witness search to try. It may be absent or null.
struct Candidate {
    Value value;
    /// How odd it would look in an example; the most natural one costs nothing.
    int cost = 0;
    /// Values that make their point together, such as 9 and 10, share a group. Only the first is paid for.
    int group = 0;
};

/// Admitted values of the attribute, plain ones first and then the kinds that break designs.
std::vector<Candidate> candidatesFor(const Attribute& attribute, std::string_view delimiter);

/// By variable: those, and what the scenario's literals and constants suggest.
std::vector<std::vector<Candidate>> candidatesFor(const Scenario& scenario, std::string_view delimiter);

} // namespace keyloom::prove
