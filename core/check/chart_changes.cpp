#include "core/check/chart_changes.h"

#include "core/support/lists.h"

namespace keyloom::check {
namespace {

bool isSameTable(const Chart& before, const Chart& after, std::size_t table) {
    if (table >= before.tables.size() || before.delimiter != after.delimiter ||
        before.tables[table] != after.tables[table])
        return false;
    for (std::size_t key = 0; key < after.tables[table].keys.size(); ++key)
        if (before.isManaged(table, key) != after.isManaged(table, key))
            return false;
    return true;
}

std::string_view leadingText(const Template& text) {
    return text.empty() || text.parts()[0].isHole ? std::string_view() : text.parts()[0].text;
}

bool mayFillWith(const Chart& chart, const ChartEntry& entry, std::size_t key, std::string_view start) {
    if (!entry.keys[key])
        return !chart.isManaged(entry.table, key);
    return chart.tableOf(entry).keys[key].type != Type::String ||
           std::ranges::any_of(entry.keys[key].cases, [&](const KeyCase& each) {
               const std::string_view own = leadingText(each.text);
               return own.starts_with(start) || start.starts_with(own);
           });
}

bool mayBeReadBy(const Plan& plan, const Chart& chart, const ChartEntry& other) {
    const TableLayout& table = chart.tables[plan.table];
    for (const KeyClause& clause : keyClausesOf(table, plan.index, plan.keyCondition)) {
        const Operand& value = clause.values[0];
        if (clause.kind != Condition::Kind::Equal)
            continue;
        const Template text = value.kind == Operand::Kind::Constant ? Template::literal(value.value.bytes())
                                                                    : templateOf(value);
        if (!mayFillWith(chart, other, clause.key, leadingText(text)))
            return false;
    }
    return true;
}

} // namespace

ChartChanges::ChartChanges(const Chart& before, const Chart& after)
    : m_before(before), m_after(after), m_earlier(after.entries.size()), m_later(before.entries.size()) {
    std::vector<char> sameTable;
    sameTable.reserve(after.tables.size());
    for (std::size_t table = 0; table < after.tables.size(); ++table)
        sameTable.push_back(static_cast<char>(isSameTable(before, after, table)));
    // Proofs take entries in order, so one that has moved back past another counts as changed.
    std::size_t next = 0;
    for (std::size_t entry = 0; entry < after.entries.size(); ++entry) {
        const ChartEntry& now = after.entries[entry];
        const auto earlier = positionOf(before.entries, now.name);
        if (!earlier || *earlier < next || !sameTable[now.table] || before.entries[*earlier] != now)
            continue;
        // A marker's items are made from its owner's records.
        if (now.isMarker() && !m_earlier[positionOf(after.entries, now.markerOf).value()])
            continue;
        m_earlier[entry] = earlier;
        m_later[*earlier] = entry;
        next = *earlier + 1;
    }
}

/// Every key condition that the planner tries builds its partition key from a returned entity's template.
bool ChartChanges::mayMeet(const PlannedPattern& earlier, const Chart& chart, const ChartEntry& other) const {
    if (other.table != earlier.meaning->table)
        return false;
    if (earlier.pattern.scan || earlier.rejection ||
        (earlier.plan && earlier.plan->operation == Plan::Operation::Scan))
        return true;
    if (earlier.plan && earlier.plan->handWritten)
        return mayBeReadBy(*earlier.plan, chart, other);
    for (const std::size_t entry : earlier.meaning->entries()) {
        const ChartEntry& meant = m_before.entries[entry];
        const auto mayAgree = [&](std::size_t key) {
            return !meant.keys[key] ? !m_before.isManaged(meant.table, key)
                                    : std::ranges::any_of(meant.keys[key].cases, [&](const KeyCase& each) {
                                          return mayFillWith(chart, other, key, leadingText(each.text));
                                      });
        };
        for (const IndexLayout& index : m_before.tableOf(meant).indexes)
            if (std::ranges::all_of(index.partitionKey, mayAgree))
                return true;
    }
    return false;
}

bool ChartChanges::affects(const PlannedPattern& earlier) const {
    const std::vector<std::size_t> meant = earlier.meaning->entries();
    if (meant.empty() || std::ranges::any_of(meant, [&](std::size_t entry) { return !m_later[entry]; }))
        return true;
    for (std::size_t entry = 0; entry < m_later.size(); ++entry)
        if (!m_later[entry] && mayMeet(earlier, m_before, m_before.entries[entry]))
            return true;
    for (std::size_t entry = 0; entry < m_earlier.size(); ++entry)
        if (!m_earlier[entry] && mayMeet(earlier, m_after, m_after.entries[entry]))
            return true;
    return false;
}

void ChartChanges::renumber(Meaning& meaning) const {
    for (std::size_t& entry : meaning.returns)
        entry = m_later[entry].value();
    if (meaning.with)
        meaning.with = m_later[*meaning.with].value();
}

void ChartChanges::renumber(Witness& witness) const {
    for (WitnessRecord& record : witness.records)
        record.entry = m_later[record.entry].value();
}

} // namespace keyloom::check
