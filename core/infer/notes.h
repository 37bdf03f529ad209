#pragma once

#include "core/infer/conversion.h"
#include "core/infer/infer.h"

namespace keyloom::infer {

/// What became of one table's items.
struct Outcome {
    const Survey& survey;
    const Chart& chart;
    const std::vector<Candidate>& candidates;
    const Conversion& conversion;
};

/// Items that stay literal, and items that an index misses although it has their siblings.
std::vector<InferenceNote> notesOn(const Outcome& outcome);
/// Why the item stays literal, as a sentence.
std::string reasonFor(const Outcome& outcome, const Leftover& leftover);

} // namespace keyloom::infer
