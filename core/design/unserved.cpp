#include "core/design/unserved.h"

#include "core/design/reasons.h"
#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/limits.h"
#include "core/plan/written_plan.h"
#include "core/planner/demands.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::design {
namespace {

/// A cause and the nearest thing that works, or nothing if this is not what is wrong.
using Diagnosis = std::optional<std::pair<std::string, std::string>>;

const Condition* findSubstringTest(const Condition& condition) {
    for (const Condition& part : condition.parts)
        if (const Condition* found = findSubstringTest(part))
            return found;
    return condition.kind == Condition::Kind::Contains ? &condition : nullptr;
}

class Examiner {
public:
    Examiner(const Brief& brief, const Need& need, const Chart& chart)
        : m_brief(brief), m_need(need), m_meaning(brief.meaningOf(need)),
          m_table(chart.tables[m_meaning.table]), m_facts(brief.facts[m_meaning.returns[0]]),
          m_entity(m_facts.entry->name) {}

    Diagnosis run() const {
        for (const auto examine :
             {&Examiner::attributes, &Examiner::conditions, &Examiner::consistency, &Examiner::staleness,
              &Examiner::parentsPlace, &Examiner::declarations, &Examiner::room})
            if (Diagnosis found = (this->*examine)())
                return found;
        return std::nullopt;
    }

private:
    Names keyed() const { return without(unionOf(m_meaning.given, {m_meaning.orderBy}), {""}); }

    Diagnosis attributes() const {
        for (const std::size_t entry : m_meaning.returns) {
            const std::string& entity = m_brief.chart.entries[entry].name;
            for (const std::string& name : keyed()) {
                const KeyInput* input = findNamed(m_brief.facts[entry].inputs, name);
                if (!input)
                    return {{fmt::format("{} does not declare {}, so no key can hold it.", entity, name),
                             fmt::format("Declare {} on {}, with its type.", name, entity)}};
                if (!input->fault.empty())
                    return {{fmt::format("{}'s {} {}.", entity, name, input->fault),
                             fmt::format("Read by an attribute that a key can hold, or mend {}.", name)}};
                if (input->type == Type::Absent)
                    return {{fmt::format("{}'s {} may have any type, and a key has one.", entity, name),
                             fmt::format("Give {} a type.", name)}};
            }
        }
        const EntityFacts& parent = m_brief.facts[m_meaning.with.value_or(m_meaning.returns[0])];
        if (m_meaning.with && std::ranges::none_of(m_meaning.given, [&](const std::string& name) {
                return parent.canKey(name);
            }))
            return {{fmt::format("{} has nothing that the read is given, so it can't share a partition.",
                                 parent.entry->name),
                     fmt::format("Give the read {}'s id, or read it by itself.", parent.entry->name)}};
        return std::nullopt;
    }

    Diagnosis conditions() const {
        if (!m_need.ways.empty())
            return std::nullopt;
        if (const Condition* test = findSubstringTest(m_meaning.where)) {
            const std::string name = join(attributesOf(*test), "");
            const KeyInput* input = findNamed(m_facts.inputs, name);
            if (input && isContainer(input->type))
                return {
                    {fmt::format("A key can't look inside {}, so every {} would be read.", name, m_entity),
                     fmt::format("Store an item for each member of {}, and read those by it.", name)}};
            return {{fmt::format(
                         "A key can match only the start of {}, so a search inside it would read every {}.",
                         name, m_entity),
                     fmt::format("Search by prefix: order by {} with the range \"prefix\". Else allow a "
                                 "scan, or use a search service.",
                                 name)}};
        }
        Names ranged = without(Names{m_meaning.orderBy}, {""});
        for (const auto& [name, demand] : demandsOf(furtherClausesOf(m_meaning)))
            if (demand.prefix || demand.lower || demand.upper)
                addOnce(ranged, name);
        if (ranged.size() > 1)
            return {{fmt::format("A key holds one order or range, and this read has {}: {}.",
                                 ranged.size() == 2 ? "two" : "several", listInWords(ranged)),
                     fmt::format("Keep the range on {0}. Ask for {1} by an exact value, such as a computed "
                                 "bucket, or test it in the application.",
                                 ranged[0], ranged[1])}};
        for (const std::string& name : attributesOf(m_meaning.where))
            if (const KeyInput* input = findNamed(m_facts.inputs, name);
                input && !input->suitsFilter && !m_meaning.given.empty())
                return {
                    {fmt::format(
                         "No key can hold its condition on {0}, and a filter can't test {0} as it is stored.",
                         name),
                     fmt::format("Test a stored, computed attribute such as {{{}|lower}}, or ask for one "
                                 "exact value.",
                                 name)}};
        return {
            {fmt::format("No key can hold {}, so a filter would read every {}.", toText(m_meaning.where),
                         m_entity),
             "Give it an attribute that narrows it, split it into one read for each case, or allow a scan."}};
    }

    Diagnosis consistency() const {
        if (!m_meaning.consistent)
            return std::nullopt;
        std::string why = fmt::format("{}'s partition key on the table is taken", m_entity);
        for (const std::string& name : m_meaning.given)
            if (const std::string obstacle = whyNotInTableKey(m_facts, name); !obstacle.empty())
                why = obstacle;
        return {{fmt::format("Only the table and its local indexes can be read consistently, and {}.", why),
                 "Drop consistent: a global index then serves it, and a consistent GetItem can follow each "
                 "result."}};
    }

    Diagnosis staleness() const {
        const Names inputs = unionOf(keyed(), attributesOf(m_meaning.where));
        for (const std::size_t entry : m_need.entries) {
            const EntityFacts& facts = m_brief.facts[entry];
            const Names own = commonTo(inputs, namesOf(facts.inputs));
            if (const Change* change = facts.staleAfter(own))
                return {{fmt::format("{} could not rebuild its key without knowing {}.", change->name,
                                     listInWords(facts.lackedBy(*change, own))),
                         fmt::format(
                             "Add that to what {} is given{}.", change->name,
                             m_brief.options.multiAttributeKeys ? "" : ", or allow multi-attribute keys")}};
        }
        return std::nullopt;
    }

    Diagnosis parentsPlace() const {
        const KeyInput* input = findNamed(m_facts.inputs, m_meaning.orderBy);
        if (!input || !m_meaning.with)
            return std::nullopt;
        if (input->order == KeyInput::Order::OwnType)
            return {
                {fmt::format(
                     "{} does not sort as text, and a key of its own type has no place for the parent.",
                     input->name),
                 fmt::format("Make {} an integer with a min of 0 and a max, or read the parent by itself.",
                             input->name)}};
        if (m_meaning.range == Range::None)
            return std::nullopt;
        return {{fmt::format(
                     "The parent comes first, so the records that follow it can't start at a bound on {}.",
                     input->name),
                 fmt::format("Use the range \"{}\" alone, or read the parent by itself.",
                             m_meaning.descending ? "from" : "to")}};
    }

    Diagnosis declarations() const {
        for (const std::string& name : keyed()) {
            for (const std::size_t entry : m_meaning.returns) {
                const KeyInput& other = m_brief.facts[entry][name];
                if (other.type != m_facts[name].type || other.hole(true) != m_facts[name].hole(true))
                    return {{fmt::format("{} and {} declare {} differently, so no one key suits both.",
                                         m_entity, m_brief.chart.entries[entry].name, name),
                             fmt::format("Give {} the same type and rules in each.", name)}};
            }
        }
        return std::nullopt;
    }

    Diagnosis room() const {
        if (const std::string& index = m_brief.readOf(m_need).pattern.index; !index.empty())
            return {{fmt::format("It may use only {}, which has no room for its keys.", index),
                     "Remove its index."}};
        if (static_cast<std::size_t>(std::ranges::count_if(m_table.indexes, &IndexLayout::isGlobal)) <
            limits::globalIndexes)
            return std::nullopt;
        return {{fmt::format("{} has all {} of its global indexes.", m_table.name, limits::globalIndexes),
                 fmt::format("Read a copy of {} instead, or merge two of its reads.", m_entity)}};
    }

    const Brief& m_brief;
    const Need& m_need;
    const Meaning& m_meaning;
    const TableLayout& m_table;
    const EntityFacts& m_facts;
    const std::string& m_entity;
};

} // namespace

UnservedRead explainUnserved(const Brief& brief, const PlannedPattern& read, const Chart& chart) {
    if (read.obstacle && read.obstacle->kind == Obstacle::Kind::Invalid)
        return {read.name, read.fault(), "Mend the pattern, and design again."};
    if (hasWrittenPlan(read.pattern))
        return {read.name, "Its hand-written plan is not proved, and the designer leaves such plans alone.",
                "Remove its key condition and filter, and design again."};
    for (const Need& need : brief.needs)
        if (brief.readOf(need).name == read.name)
            if (auto found = Examiner(brief, need, chart).run())
                return {read.name, std::move(found->first), std::move(found->second)};
    return {read.name, "No key that the designer tried could be proved to give its answer.",
            "Simplify its condition, or allow a scan."};
}

} // namespace keyloom::design
