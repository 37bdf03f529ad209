#include "core/samples/expected_counts.h"

#include <algorithm>
#include <ranges>

namespace keyloom::samples {
namespace {

using From = ExpectedCount::From;
constexpr double mostRecords = 1e30;

/// The link's own, or one where the source's record settles the entry's whole identity.
std::optional<double> statedFanOut(const ChartEntry& entry, const Reference& reference) {
    if (reference.link && reference.link->fanOut)
        return reference.link->fanOut;
    const auto isShared = [&](const std::string& name) {
        const auto isIt = [&](const Reference::Share& share) {
            return entry.attributes[share.slot].name == name;
        };
        return std::ranges::any_of(reference.taken, isIt) || std::ranges::any_of(reference.matched, isIt);
    };
    return std::ranges::all_of(entry.identity, isShared) ? std::optional(1.0) : std::nullopt;
}

/// Carries known counts along the references, using stated fan-outs before guessed ones.
class Spread {
public:
    Spread(const Model& model, const Chart& chart, const References& references)
        : m_order(references.order), m_ties(model.entities.size()), m_known(model.entities.size()) {
        for (std::size_t entity = 0; entity < m_known.size(); ++entity) {
            if (const auto count = model.entities[entity].count)
                set(entity, {*count});
            for (const Reference& reference : references.of[entity]) {
                const auto fanOut = statedFanOut(chart.entries[entity], reference);
                m_ties[entity].push_back({0, From::Parent, reference.source, fanOut.value_or(usualFanOut),
                                          !fanOut, reference.link});
            }
            std::ranges::stable_partition(m_ties[entity], std::not_fn(&ExpectedCount::isGuess));
        }
    }

    std::vector<ExpectedCount> counts(double fewest) {
        settle();
        double smallest = 0;
        for (const auto& known : m_known)
            if (known && known->count > 0 && (smallest == 0 || known->count < smallest))
                smallest = known->count;
        std::vector<ExpectedCount> counts(m_known.size());
        for (const std::size_t entity : m_order) {
            if (!m_known[entity]) {
                set(entity, {std::max(smallest, fewest), From::Nothing});
                settle();
            }
            counts[entity] = m_known[entity].value();
        }
        return counts;
    }

private:
    void set(std::size_t entity, ExpectedCount count) {
        count.count = std::clamp(count.count, 0.0, mostRecords);
        m_known[entity] = count;
    }

    void settle() {
        while (toChildren(false) || toParents(false) || toParents(true) || toChildren(true)) {
        }
    }

    bool toChildren(bool guessing) {
        bool changed = false;
        for (const std::size_t entity : m_order) {
            for (ExpectedCount tie : m_ties[entity]) {
                if (m_known[entity] || !m_known[tie.other] || (tie.isGuess && !guessing))
                    continue;
                tie.count = m_known[tie.other]->count * tie.fanOut;
                set(entity, tie);
                changed = true;
            }
        }
        return changed;
    }

    bool toParents(bool guessing) {
        bool changed = false;
        for (const std::size_t entity : std::views::reverse(m_order)) {
            for (const ExpectedCount& tie : m_ties[entity]) {
                if (!m_known[entity] || m_known[tie.other] || (tie.isGuess && !guessing) || tie.fanOut <= 0)
                    continue;
                set(tie.other, {m_known[entity]->count / tie.fanOut, From::Child, entity, tie.fanOut,
                                tie.isGuess, tie.link});
                changed = true;
            }
        }
        return changed;
    }

    const std::vector<std::size_t>& m_order;
    /// By entity: how its count would follow from each of its references.
    std::vector<std::vector<ExpectedCount>> m_ties;
    std::vector<std::optional<ExpectedCount>> m_known;
};

} // namespace

std::vector<ExpectedCount> expectedCounts(const Model& model, const Chart& chart,
                                          const References& references, double fewest) {
    return Spread(model, chart, references).counts(fewest);
}

} // namespace keyloom::samples
