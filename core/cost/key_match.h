#pragma once

#include "core/cost/population.h"
#include "core/plan/plan.h"

namespace keyloom::cost {

/// Which of an entry's items a key condition takes in, judging by the templates alone.
struct KeyMatch {
    /// Fixed by parameters.
    Terms asked;
    /// Attributes that the condition fixes to a value of its own.
    std::vector<std::string> constants;
    /// The ends at which it cuts the run of items that is left: none, one or two.
    int bounds = 0;
    /// It asks for the start of a value.
    bool isPrefix = false;
};

/// `templates` are the entry's, by the keys of the plan's index. Nothing if none of its items is read.
std::optional<KeyMatch> matchKeys(const Chart& chart, const Meaning& meaning, const Plan& plan,
                                  std::size_t entry, const std::vector<const Template*>& templates);

} // namespace keyloom::cost
