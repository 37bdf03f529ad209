#pragma once

#include "core/planner/planned_patterns.h"

namespace keyloom::check {

/// How an edit changed a chart, and so which earlier plans and proofs still hold.
class ChartChanges {
public:
    /// Both must outlive this.
    ChartChanges(const Chart& before, const Chart& after);

    /// Where an entry of the new chart was in the old one, if nothing about it has changed.
    std::optional<std::size_t> earlierPosition(std::size_t entry) const { return m_earlier[entry]; }
    /// Whether the old chart's plan, or what was proved of it, may differ now. It must have a meaning.
    bool affects(const PlannedPattern& earlier) const;

    /// From positions in the old chart to those in the new, for entries that have not changed.
    void renumber(Meaning& meaning) const;
    void renumber(Witness& witness) const;

private:
    using Positions = std::vector<std::size_t>;

    bool usesChangedIndex(const PlannedPattern& earlier, const Meaning& renumbered) const;

    const Chart& m_before;
    const Chart& m_after;
    std::vector<std::optional<std::size_t>> m_earlier;
    std::vector<std::optional<std::size_t>> m_later;
    /// The entries that changed, came or went, in each chart.
    Positions m_changedBefore;
    Positions m_changedAfter;
    /// By table: the indexes that are new, or have another name or projection.
    std::vector<Positions> m_changedIndexes;
};

} // namespace keyloom::check
