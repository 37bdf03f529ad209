#include "core/check/chart_changes.h"

#include "core/planner/candidates.h"
#include "core/prove/sieve.h"
#include "core/support/lists.h"

namespace keyloom::check {
namespace {

/// Whether the old table's keys and indexes are all still there, in their places.
bool keepsItsKeys(const Chart& before, const Chart& after, std::size_t table) {
    if (table >= before.tables.size() || before.delimiter != after.delimiter)
        return false;
    const TableLayout& earlier = before.tables[table];
    const TableLayout& later = after.tables[table];
    if (earlier.name != later.name || earlier.typeAttribute != later.typeAttribute ||
        earlier.keys.size() > later.keys.size() || earlier.indexes.size() > later.indexes.size())
        return false;
    for (std::size_t key = 0; key < earlier.keys.size(); ++key)
        if (earlier.keys[key] != later.keys[key] ||
            before.isManaged(table, key) != after.isManaged(table, key))
            return false;
    for (std::size_t index = 0; index < later.indexes.size(); ++index) {
        const IndexLayout& now = later.indexes[index];
        const IndexLayout& was = index < earlier.indexes.size() ? earlier.indexes[index] : now;
        if (was.local != now.local || was.partitionKey != now.partitionKey || was.sortKey != now.sortKey)
            return false;
    }
    return true;
}

/// Apart from new key attributes and indexes that it has no part in.
bool isSameEntry(const ChartEntry& before, const ChartEntry& after) {
    if (before.keys.size() == after.keys.size() && before.when.size() == after.when.size())
        return before == after;
    ChartEntry padded = before;
    padded.keys.resize(after.keys.size());
    padded.when.resize(after.when.size());
    return padded == after;
}

/// The key conditions whose reach decided the pattern's plan.
std::vector<Plan> plansTried(const Chart& chart, const PlannedPattern& planned) {
    if (planned.plan && planned.plan->handWritten)
        return {*planned.plan};
    const auto isChosen = [&](const Candidate& candidate) {
        return planned.plan && candidate.plan.index == planned.plan->index &&
               candidate.plan.keyCondition == planned.plan->keyCondition;
    };
    std::vector<Plan> plans;
    const Proposer proposer(chart, *planned.meaning);
    for (std::size_t index = 0; index < chart.tables[planned.meaning->table].indexes.size(); ++index) {
        if (!proposer.holdsAllEntities(index))
            continue;
        for (CandidateTiers& tiers : proposer.queriesOn(index)) {
            for (std::vector<Candidate>& tier : tiers) {
                const bool isLast = std::ranges::any_of(tier, isChosen);
                for (Candidate& candidate : tier)
                    plans.push_back(std::move(candidate.plan));
                // The planner stops at the first tier that takes in every record.
                if (isLast)
                    break;
            }
        }
    }
    return plans;
}

/// The prover asks nothing about an entry that its sieve rules out.
bool mayRead(const Chart& chart, const Meaning& meaning, const Plan& plan,
             const std::vector<std::size_t>& entries) {
    try {
        const prove::Read read(chart, meaning, plan);
        return std::ranges::any_of(entries, [&](std::size_t entry) { return prove::mayBeRead(read, entry); });
    } catch (const Error&) {
        return true;
    }
}

} // namespace

ChartChanges::ChartChanges(const Chart& before, const Chart& after)
    : m_before(before), m_after(after), m_earlier(after.entries.size()), m_later(before.entries.size()),
      m_changedIndexes(after.tables.size()) {
    std::vector<char> isKept;
    for (std::size_t table = 0; table < after.tables.size(); ++table) {
        isKept.push_back(static_cast<char>(keepsItsKeys(before, after, table)));
        const std::vector<IndexLayout>& indexes = after.tables[table].indexes;
        for (std::size_t index = 0; isKept[table] && index < indexes.size(); ++index)
            if (index >= before.tables[table].indexes.size() ||
                before.tables[table].indexes[index] != indexes[index])
                m_changedIndexes[table].push_back(index);
    }
    // Proofs take entries in order, so one that has moved back past another counts as changed.
    std::size_t next = 0;
    for (std::size_t entry = 0; entry < after.entries.size(); ++entry) {
        const ChartEntry& now = after.entries[entry];
        const auto earlier = positionOf(before.entries, now.name);
        // A marker's items are made from its owner's records.
        if (!earlier || *earlier < next || !isKept[now.table] ||
            !isSameEntry(before.entries[*earlier], now) ||
            (now.isMarker() && !m_earlier[positionOf(after.entries, now.markerOf).value()])) {
            m_changedAfter.push_back(entry);
            continue;
        }
        m_earlier[entry] = earlier;
        m_later[*earlier] = entry;
        next = *earlier + 1;
    }
    for (std::size_t entry = 0; entry < m_later.size(); ++entry)
        if (!m_later[entry])
            m_changedBefore.push_back(entry);
}

bool ChartChanges::usesChangedIndex(const PlannedPattern& earlier, const Meaning& renumbered) const {
    const std::vector<IndexLayout>& indexes = m_after.tables[renumbered.table].indexes;
    return std::ranges::any_of(m_changedIndexes[renumbered.table], [&](std::size_t index) {
        const std::string& named = earlier.pattern.index;
        if (!named.empty())
            return indexes[index].name == named ||
                   m_before.tables[renumbered.table].indexPosition(named).value_or(index) == index;
        return Proposer(m_after, renumbered).holdsAllEntities(index);
    });
}

bool ChartChanges::affects(const PlannedPattern& earlier) const {
    const std::vector<std::size_t> meant = earlier.meaning->entries();
    if (meant.empty() || (earlier.obstacle && earlier.obstacle->kind == Obstacle::Kind::Invalid) ||
        earlier.rejection || std::ranges::any_of(meant, [&](std::size_t entry) { return !m_later[entry]; }))
        return true;
    Meaning renumbered = *earlier.meaning;
    renumber(renumbered);
    if (usesChangedIndex(earlier, renumbered))
        return true;
    if (m_changedBefore.empty() && m_changedAfter.empty())
        return false;
    return earlier.pattern.scan || std::ranges::any_of(plansTried(m_before, earlier), [&](const Plan& plan) {
               return mayRead(m_before, *earlier.meaning, plan, m_changedBefore) ||
                      mayRead(m_after, renumbered, plan, m_changedAfter);
           });
}

void ChartChanges::renumber(Meaning& meaning) const {
    for (std::size_t& entry : meaning.returns)
        entry = m_later[entry].value();
    if (meaning.with)
        meaning.with = m_later[*meaning.with];
}

void ChartChanges::renumber(Witness& witness) const {
    for (WitnessRecord& record : witness.records)
        record.entry = m_later[record.entry].value();
}

} // namespace keyloom::check
