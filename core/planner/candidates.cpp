#include "core/planner/candidates.h"

#include "core/plan/meaning.h"
#include "core/support/lists.h"

namespace keyloom {
namespace {

using Kind = Condition::Kind;
constexpr std::uint64_t mostRequests = 10'000;

Candidate extended(Candidate candidate, const SortTest& test) {
    if (!test.condition.isEmpty())
        candidate.plan.keyCondition.parts.push_back(test.condition);
    for (const std::string& name : test.attributes)
        addOnce(candidate.attributes, name);
    return candidate;
}

bool isFeasible(const std::vector<ShardFanOut>& shards) {
    std::uint64_t requests = 1;
    return std::ranges::all_of(
        shards, [&](const ShardFanOut& shard) { return (requests *= shard.count) <= mostRequests; });
}

} // namespace

Proposer::Proposer(const Chart& chart, const Meaning& meaning)
    : m_chart(chart), m_meaning(meaning), m_table(chart.tables[meaning.table]), m_entries(meaning.entries()) {
    std::vector<Condition> clauses = givenClausesOf(meaning);
    m_parentDemands = demandsOf(clauses);
    std::ranges::move(furtherClausesOf(meaning), std::back_inserter(clauses));
    m_demands = demandsOf(clauses);
    // A bound from `where` could cross the range's, so it is left to the filter.
    for (auto& [name, ranged] : demandsOf({rangeCondition(meaning)})) {
        ranged.equal = m_demands[name].equal;
        m_demands[name] = std::move(ranged);
    }
}

/// A record may bring a key attribute that no entity fills, without declaring it.
std::vector<KeyCase> Proposer::casesOf(std::size_t entry, std::size_t key) const {
    const ChartKey& filled = m_chart.entries[entry].keys[key];
    if (filled || !m_demands.contains(m_table.keys[key].name) || m_chart.isManaged(m_meaning.table, key))
        return filled.cases;
    return {{{}, Template::hole(m_table.keys[key].name)}};
}

const Demands& Proposer::demandsOn(std::size_t entry) const {
    return m_meaning.with == entry ? m_parentDemands : m_demands;
}

bool Proposer::holdsAllEntities(std::size_t index) const {
    for (const std::size_t key : m_table.indexes[index].keys())
        for (const std::size_t entry : m_entries)
            if (!m_chart.entries[entry].keys[key] && casesOf(entry, key).empty())
                return false;
    return true;
}

std::vector<std::string> Proposer::lackingFor(std::size_t index) const {
    std::vector<std::string> names;
    for (const std::size_t key : m_table.indexes[index].partitionKey) {
        for (const std::size_t entry : m_entries) {
            for (const KeyCase& each : casesOf(entry, key)) {
                for (const std::string& name : each.text.attributes()) {
                    const auto demand = demandsOn(entry).find(name);
                    if (demand == demandsOn(entry).end() || !demand->second.equal)
                        addOnce(names, name);
                }
            }
        }
    }
    return names;
}

/// Each value of the key that the meaning fixes, and that every entity can have.
std::vector<Candidate> Proposer::withPartitionKey(const Candidate& start, std::size_t key) const {
    const KeyAttribute& declared = m_table.keys[key];
    std::vector<Candidate> shared;
    for (const std::size_t entry : m_entries) {
        std::vector<Candidate> own;
        for (const KeyCase& each : casesOf(entry, key)) {
            Candidate next = start;
            const KeyShape shape =
                shapeOf(each.text, m_chart.entries[entry], demandsOn(entry), m_meaning, &next.plan.shards);
            if (!shape.isWhole() || !isFeasible(next.plan.shards))
                continue;
            const Condition test{Kind::Equal,
                                 {Operand::attribute(declared.name), keyOperand(shape.known, declared.type)}};
            next = extended(std::move(next), {test, shape.fixed});
            const auto isSame = [&](const Candidate& other) { return other.plan == next.plan; };
            if (std::ranges::none_of(own, isSame) &&
                (entry == m_entries[0] || std::ranges::any_of(shared, isSame)))
                own.push_back(std::move(next));
        }
        shared = std::move(own);
    }
    return shared;
}

/// The meaning may rule out all but one case of a key, so each case's own tests come first.
std::vector<SortRivals> Proposer::testsOf(std::size_t key) const {
    std::vector<KeyShape> shapes;
    std::vector<KeyShape> parent;
    for (const std::size_t entry : m_entries)
        for (const KeyCase& each : casesOf(entry, key))
            (m_meaning.with == entry ? parent : shapes)
                .push_back(shapeOf(each.text, m_chart.entries[entry], demandsOn(entry), m_meaning));
    std::vector<SortRivals> tiers;
    const auto addTests = [&](const std::vector<KeyShape>& some) {
        std::ranges::move(sortTestsFor(m_table.keys[key], some, parent, m_demands),
                          std::back_inserter(tiers));
    };
    if (m_meaning.returns.size() == 1 && shapes.size() > 1)
        for (const KeyShape& shape : shapes)
            if (!shape.known.empty() || m_demands.contains(shape.rest.empty() ? "" : shape.rest[0].text))
                addTests({shape});
    if (!shapes.empty())
        addTests(shapes);
    return tiers;
}

void Proposer::addSortKey(const Candidate& start, std::span<const std::size_t> keys,
                          CandidateTiers& tiers) const {
    if (keys.empty()) {
        tiers.push_back({start});
        return;
    }
    for (const SortRivals& rivals : testsOf(keys[0])) {
        if (rivals[0].condition.kind == Kind::Equal) {
            addSortKey(extended(start, rivals[0]), keys.subspan(1), tiers);
            continue;
        }
        std::vector<Candidate>& tier = tiers.emplace_back();
        for (const SortTest& test : rivals)
            tier.push_back(extended(start, test));
    }
}

std::vector<CandidateTiers> Proposer::queriesOn(std::size_t index) const {
    std::vector<Candidate> partitions{{{.table = m_meaning.table, .index = index}}};
    for (const std::size_t key : m_table.indexes[index].partitionKey) {
        std::vector<Candidate> longer;
        for (const Candidate& start : partitions)
            std::ranges::move(withPartitionKey(start, key), std::back_inserter(longer));
        partitions = std::move(longer);
    }
    std::vector<CandidateTiers> queries;
    for (const Candidate& partition : partitions)
        addSortKey(partition, m_table.indexes[index].sortKey, queries.emplace_back());
    return queries;
}

bool Proposer::mayFilterOn(const Plan& plan, const std::string& attribute) const {
    const IndexLayout& index = m_table.indexes[plan.index];
    const auto key = m_table.keyPosition(attribute);
    return !attribute.empty() && m_table.projects(index, attribute) &&
           (plan.operation == Plan::Operation::Scan || !key || !index.hasKey(*key));
}

/// A plain attribute that is a key is stored in its key form, so what it is compared with must be too.
Condition Proposer::inStoredForm(Condition clause) const {
    for (Condition& part : clause.parts)
        part = inStoredForm(std::move(part));
    const auto key = clause.operands.size() < 2 || clause.operands[0].kind != Operand::Kind::Path ||
                             clause.kind >= Kind::HasType
                         ? std::nullopt
                         : m_table.keyPosition(clause.operands[0].path.attribute);
    const ChartEntry& entry = m_chart.entries[m_entries[0]];
    if (!key || entry.keys[*key].origin != ChartKey::Origin::Attribute ||
        m_table.keys[*key].type != Type::String)
        return clause;
    const Template::Part& hole = entry.keys[*key].cases[0].text.parts()[0];
    for (Operand& operand : clause.operands)
        if (const auto text =
                operand.readsItem() || !hole.isHole ? std::nullopt : filledHole(hole, entry, operand))
            operand = keyOperand(*text, Type::String);
    return clause;
}

Condition Proposer::typeTest(const std::vector<std::size_t>& entries) const {
    Condition test{entries.size() == 1 ? Kind::Equal : Kind::In, {Operand::attribute(m_table.typeAttribute)}};
    for (const std::size_t entry : entries)
        test.operands.push_back(Operand::constant(ValueView::string(m_chart.entries[entry].typeValue)));
    return test;
}

std::vector<Condition> Proposer::plainClauses(const Plan& plan) const {
    std::vector<Condition> clauses{typeTest(m_entries)};
    for (Condition& clause : givenClausesOf(m_meaning)) {
        const bool bindsParent = !m_meaning.with || findNamed(m_chart.entries[*m_meaning.with].attributes,
                                                              clause.operands[0].path.attribute);
        clause = inStoredForm(std::move(clause));
        clauses.push_back(bindsParent ? clause
                                      : Condition{Kind::Or, {}, {typeTest({*m_meaning.with}), clause}});
    }
    for (Condition& clause : furtherClausesOf(m_meaning)) {
        clause = inStoredForm(std::move(clause));
        clauses.push_back(!m_meaning.with ? clause
                                          : Condition{Kind::Or, {}, {typeTest({*m_meaning.with}), clause}});
    }
    std::erase_if(clauses, [&](const Condition& clause) {
        return !std::ranges::all_of(attributesOf(clause),
                                    [&](const std::string& name) { return mayFilterOn(plan, name); });
    });
    return clauses;
}

std::vector<Condition> Proposer::keyClauses(const Plan& plan) const {
    std::vector<Condition> clauses;
    for (std::size_t key = 0; key < m_table.keys.size(); ++key) {
        const auto fills = [&](std::size_t entry) { return m_chart.entries[entry].keys[key].isTemplated(); };
        if (m_table.keys[key].type != Type::String || !std::ranges::all_of(m_entries, fills) ||
            !mayFilterOn(plan, m_table.keys[key].name))
            continue;
        for (const SortRivals& rivals : testsOf(key))
            for (const SortTest& test : rivals)
                if (!test.condition.isEmpty())
                    addOnce(clauses, test.condition);
    }
    return clauses;
}

} // namespace keyloom
