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

/// A plan's key condition, ready to be held against each entry. The plan is one that DynamoDB accepts. The
/// chart and the meaning must outlive this.
class KeyMatcher {
public:
    KeyMatcher(const Chart& chart, const Meaning& meaning, const Plan& plan);

    /// `templates` are the entry's, by the keys of the plan's index. Nothing if none of its items is read.
    std::optional<KeyMatch> match(std::size_t entry, const std::vector<const Template*>& templates) const;

    struct Clause {
        Condition::Kind kind = Condition::Kind::Equal;
        /// A position in the keys of the plan's index.
        std::size_t key = 0;
        std::vector<Template> values;
    };

private:
    const Chart& m_chart;
    const Meaning& m_meaning;
    std::vector<Clause> m_clauses;
};

} // namespace keyloom::cost
