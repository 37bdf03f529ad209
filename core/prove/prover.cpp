#include "core/prove/prover.h"

namespace keyloom {
namespace {

Proof undecided() {
    return {.reason = "The prover has no argument for this."};
}

} // namespace

Prover::Prover(const Chart& chart) : m_chart(chart) {}

Proof Prover::returnsAll(const Meaning&, const Plan&, Effort) const {
    return undecided();
}

Proof Prover::returnsOnly(const Meaning&, const Plan&, Effort) const {
    return undecided();
}

Proof Prover::returnsInOrder(const Meaning&, const Plan&, Effort) const {
    return undecided();
}

Proof Prover::isExact(const Meaning&, const Plan&, Effort) const {
    return undecided();
}

Proof Prover::readsOnly(const Meaning&, const Plan&, Effort) const {
    return undecided();
}

std::vector<std::size_t> Prover::alsoRead(const Meaning&, const Plan& plan) const {
    std::vector<std::size_t> entries;
    for (std::size_t entry = 0; entry < m_chart.entries.size(); ++entry)
        if (m_chart.entries[entry].table == plan.table)
            entries.push_back(entry);
    return entries;
}

Proof Prover::readsOnlyOf(std::size_t, const Meaning&, const Plan&, Effort) const {
    return undecided();
}

Proof Prover::keysDiffer(std::size_t, std::size_t, Effort) const {
    return undecided();
}

std::vector<Prover::KeyClash> Prover::keyClashes(Effort) const {
    std::vector<KeyClash> clashes;
    for (std::size_t second = 0; second < m_chart.entries.size(); ++second)
        for (std::size_t first = 0; first <= second; ++first)
            clashes.push_back({first, second, undecided()});
    return clashes;
}

} // namespace keyloom
