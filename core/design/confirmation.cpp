#include "core/design/confirmation.h"

#include "core/writes/write_impact.h"

#include <set>

namespace keyloom::design {
namespace {

/// The keys that some update or delete can't build: the write, its entry, and the key attribute.
using UnbuiltKeys = std::set<std::tuple<std::string, std::size_t, std::string>>;

UnbuiltKeys unbuiltKeysOf(const Model& model, const Chart& chart) {
    UnbuiltKeys keys;
    for (const Pattern& pattern : model.patterns) {
        if (!pattern.isWrite() || !pattern.put.empty())
            continue;
        const WriteImpact impact = impactOf(model, chart, pattern);
        if (!impact.fault.empty())
            continue;
        const TableLayout& table = chart.tableOf(chart.entries[impact.entry]);
        if (!impact.lackingForKey.empty())
            keys.emplace(pattern.name, impact.entry, table.keys[0].name);
        for (const WriteImpact::RebuiltKey& rebuilt : impact.rebuiltKeys)
            if (!rebuilt.lacking.empty() && !table.primary().hasKey(rebuilt.key))
                keys.emplace(pattern.name, impact.entry, table.keys[rebuilt.key].name);
    }
    return keys;
}

class Confirmation {
public:
    Confirmation(const Draft& draft, const Brief& brief, Task& task)
        : m_draft(draft), m_brief(brief), m_chart(flatten(draft.model)),
          m_standing(draft.model, m_chart, task) {}

    /// Positions in the draft's placements, each with a way.
    std::set<std::pair<std::size_t, std::size_t>> suspects() {
        findUnservedWays();
        for (std::size_t read = 0; read < m_standing.plans.size() && m_suspects.empty(); ++read)
            findHarmTo(read);
        findMovedKeys();
        findClashes();
        findUnbuiltKeys();
        if (m_suspects.empty() && m_chart.problems.size() > m_brief.chart.problems.size())
            suspect(
                [](const Draft::Placement& placement, const Need&) { return !placement.place.isTable(); });
        return std::move(m_suspects);
    }

private:
    bool suspect(const std::function<bool(const Draft::Placement&, const Need&)>& test) {
        const std::size_t before = m_suspects.size();
        for (std::size_t position = 0; position < m_draft.placements.size(); ++position)
            for (const std::size_t way : m_draft.placements[position].collection.ways)
                if (test(m_draft.placements[position], m_brief.needOf(way)))
                    m_suspects.emplace(position, way);
        return m_suspects.size() > before;
    }

    /// A filter was accepted only as it is slight here, so it won't do if the planner filters elsewhere.
    void findUnservedWays() {
        suspect([&](const Draft::Placement& placement, const Need& need) {
            const std::optional<Plan>& plan = m_standing.plans[need.read].plan;
            const auto isByChoice = [&](std::size_t way) {
                return contains(need.ways, way) && way != need.ways[0] &&
                       !m_brief.ways[way].filtered.empty() && !m_brief.ways[way].isLastResort;
            };
            return plan && plan->index != placement.index && !plan->filter.isEmpty() &&
                   std::ranges::any_of(placement.collection.ways, isByChoice);
        });
        suspect([&](const Draft::Placement&, const Need& need) {
            return !need.isAnchor && !m_standing.served[need.read];
        });
    }

    /// A read that was served must be served still, and one that was left alone must not gain a filter.
    void findHarmTo(std::size_t read) {
        if (!m_brief.standing.served[read])
            return;
        const PlannedPattern& before = m_brief.standing.plans[read];
        const bool isNeed =
            std::ranges::any_of(m_brief.needs, [&](const Need& need) { return need.read == read; });
        if (m_standing.served[read] &&
            (isNeed || !before.plan->filter.isEmpty() || m_standing.plans[read].plan->filter.isEmpty()))
            return;
        const auto isThere = [&](const Draft::Placement& placement, const Need&) {
            return placement.place.table == before.plan->table && placement.index == before.plan->index;
        };
        const Positions entries = before.meaning->entries();
        const auto touchesIt = [&](const Draft::Placement& placement, const Need& need) {
            return isThere(placement, need) && !commonTo(need.entries, entries).empty();
        };
        if (!suspect(touchesIt) && !suspect(isThere))
            suspect([&](const Draft::Placement& placement, const Need&) {
                return placement.place.table == before.plan->table;
            });
    }

    /// A link's child builds on its parent's keys, so a new pin can reach it.
    void findMovedKeys() {
        for (std::size_t entry = 0; entry < m_brief.chart.entries.size(); ++entry) {
            const ChartEntry& before = m_brief.chart.entries[entry];
            const std::vector<IndexLayout>& indexes = m_brief.chart.tableOf(before).indexes;
            for (std::size_t index = 0; index < indexes.size(); ++index) {
                const auto moved = [&](std::size_t key) {
                    return before.keys[key].origin == ChartKey::Origin::Derived &&
                           m_chart.entries[entry].keys[key] != before.keys[key];
                };
                if (index != 0 && m_brief.slots[entry][index] == Slot::Taken &&
                    std::ranges::any_of(without(indexes[index].keys(), indexes[0].keys()), moved))
                    suspect([&](const Draft::Placement& placement, const Need&) {
                        return placement.place.table == before.table && placement.index == index;
                    });
            }
        }
    }

    void findClashes() {
        const Prover earlier(m_brief.chart);
        for (const Prover::KeyClash& clash : Prover(m_chart).keyClashes(Effort::ProofOnly))
            if (earlier.keysDiffer(clash.first, clash.second, Effort::ProofOnly).proved())
                suspect([&](const Draft::Placement& placement, const Need& need) {
                    return placement.index == 0 &&
                           !commonTo(need.entries, {clash.first, clash.second}).empty();
                });
    }

    void findUnbuiltKeys() {
        const UnbuiltKeys earlier = unbuiltKeysOf(m_brief.model, m_brief.chart);
        for (const auto& unbuilt : unbuiltKeysOf(m_draft.model, m_chart))
            if (!earlier.contains(unbuilt))
                suspect([&](const Draft::Placement& placement, const Need& need) {
                    const TableLayout& table = m_chart.tables[placement.place.table];
                    return contains(need.entries, std::get<1>(unbuilt)) &&
                           table.indexes[placement.index].hasKey(
                               table.keyPosition(std::get<2>(unbuilt)).value());
                });
    }

    const Draft& m_draft;
    const Brief& m_brief;
    Chart m_chart;
    Standing m_standing;
    std::set<std::pair<std::size_t, std::size_t>> m_suspects;
};

} // namespace

bool confirm(const Draft& draft, Catalogue& catalogue, Task& task) {
    const auto suspects = Confirmation(draft, catalogue.brief(), task).suspects();
    for (const auto& [placement, way] : suspects)
        catalogue.distrust(draft.placements[placement].place, way);
    return suspects.empty();
}

} // namespace keyloom::design
