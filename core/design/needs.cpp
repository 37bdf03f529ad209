#include "core/design/needs.h"

#include "core/design/brief.h"
#include "core/dynamo/condition_syntax.h"
#include "core/plan/written_plan.h"
#include "core/planner/demands.h"

namespace keyloom::design {
namespace {

using Kind = Condition::Kind;

/// One part of a read that must hold.
struct Clause {
    enum class Role { Equal, Bound, Prefix, Exists, Other };
    Role role = Role::Other;
    Condition condition;
    Names attributes;
    bool isConstant = true;

    explicit Clause(Condition whole) : condition(std::move(whole)), attributes(attributesOf(condition)) {
        forEachOperand(condition, [&](const Operand& operand) {
            isConstant = isConstant && operand.kind < Operand::Kind::Template;
        });
        if (condition.kind == Kind::Exists && condition.operands[0].path.steps.empty())
            role = Role::Exists;
        const auto isNull = [](const Operand& operand) { return operand.value.is(Type::Null); };
        for (const auto& [name, demand] : demandsOf({condition}))
            if ((demand.equal || demand.prefix || demand.lower || demand.upper) &&
                std::ranges::none_of(condition.operands, isNull))
                role = demand.equal ? Role::Equal : demand.prefix ? Role::Prefix : Role::Bound;
    }
    bool isRange() const { return role == Role::Bound || role == Role::Prefix; }
};

class WayFinder {
public:
    WayFinder(const Brief& brief, const Need& need)
        : m_brief(brief), m_need(need), m_meaning(brief.meaningOf(need)) {
        for (Condition& clause : givenClausesOf(m_meaning))
            m_clauses.emplace_back(std::move(clause));
        for (Condition& clause : furtherClausesOf(m_meaning))
            m_clauses.emplace_back(std::move(clause));
    }

    Names present() const {
        Names names;
        for (const Clause& clause : m_clauses)
            if (clause.role != Clause::Role::Other ||
                (clause.condition.kind == Kind::In && clause.isConstant))
                addOnce(names, clause.attributes[0]);
        for (std::size_t next = 0; next < names.size(); ++next) {
            for (const Attribute& attribute : m_brief.chart.entries[m_meaning.returns[0]].attributes) {
                if (attribute.presentWith == names[next])
                    addOnce(names, attribute.name);
                if (attribute.name == names[next] && !attribute.presentWith.empty())
                    addOnce(names, attribute.presentWith);
            }
        }
        return names;
    }

    /// With constants as a sparse index, then with those that a key can hold in the key.
    std::vector<Way> exactWays() const {
        std::vector<Way> ways;
        for (const bool keysConstants : {false, true})
            if (const auto way = wayWith(keyable(keysConstants), rangeAttribute(keysConstants), true))
                addOnce(ways, *way);
        return ways;
    }

    /// Ways that key on no more than one of `bases`, and filter on the rest.
    std::vector<Way> filteringWays(const std::vector<Names>& bases) const {
        std::vector<Way> ways;
        for (const Names& base : bases) {
            for (const std::string& range : {rangeAttribute(true), std::string()}) {
                for (const bool maySparse : {false, true}) {
                    auto way = wayWith(commonTo(keyable(true), base), range, maySparse);
                    if (way && !way->filtered.empty() && !hasFewValues(way->fixed))
                        addOnce(ways, *way);
                }
            }
        }
        std::ranges::stable_sort(ways, {}, &Way::examined);
        return ways;
    }

    /// Whether the filter is known, not guessed, to be so slight that an index would be a waste.
    bool isSlight(const Way& way) const {
        if (m_meaning.returns.size() == 1 &&
            isWithin(m_brief.chart.entries[m_meaning.returns[0]].identity, way.fixed))
            return true;
        const cost::Population& population = m_brief.workload.population();
        cost::Working working;
        double items = 0;
        for (const std::size_t entry : m_meaning.returns)
            items += population.recordsPer(entry, cost::termsOf(way.fixed), &working);
        return m_brief.options.filters && !m_meaning.limit && !working.assumed &&
               std::max(way.examined, items) <= mostItemsFiltered;
    }

    /// The attributes that an equality fixes, and that every entity can put in a key.
    Names keyable(bool withConstants) const {
        Names names;
        for (const Clause& clause : m_clauses)
            if (clause.role == Clause::Role::Equal && (withConstants || !clause.isConstant) &&
                allCanKey(m_need.entries, clause.attributes[0]) &&
                (!m_meaning.with || contains(m_meaning.given, clause.attributes[0])))
                addOnce(names, clause.attributes[0]);
        return names;
    }

private:
    bool allCanKey(const Positions& entries, const std::string& attribute) const {
        return std::ranges::all_of(entries,
                                   [&](std::size_t entry) { return m_brief.facts[entry].canKey(attribute); });
    }

    bool anyReturned(const std::string& attribute, const std::function<bool(const KeyInput&)>& test) const {
        return std::ranges::any_of(m_meaning.returns, [&](std::size_t entry) {
            const KeyInput* input = findNamed(m_brief.facts[entry].inputs, attribute);
            return input && test(*input);
        });
    }

    bool hasFewValues(const Names& attributes) const {
        return std::ranges::all_of(
            attributes, [&](const std::string& name) { return anyReturned(name, &KeyInput::hasFewValues); });
    }

    bool canFilter(const Clause& clause) const {
        return std::ranges::none_of(clause.attributes, [&](const std::string& name) {
            return clause.role != Clause::Role::Exists &&
                   anyReturned(name, std::not_fn(&KeyInput::suitsFilter));
        });
    }

    /// A key holds one range: by preference, one that no filter could test.
    std::string rangeAttribute(bool withConstants) const {
        std::string chosen;
        for (const Clause& clause : m_clauses)
            if (clause.isRange() && (withConstants || !clause.isConstant) &&
                allCanKey(m_meaning.returns, clause.attributes[0]) && (chosen.empty() || !canFilter(clause)))
                chosen = clause.attributes[0];
        return chosen;
    }

    /// Once a key fixes these attributes.
    bool holdsByItself(const Clause& clause, const Names& fixed) const {
        if (clause.role != Clause::Role::Equal && clause.role != Clause::Role::Exists)
            return false;
        const std::string& name = clause.attributes[0];
        return contains(fixed, name) ||
               (clause.role == Clause::Role::Exists && allCanKey(m_meaning.returns, name) &&
                !anyReturned(name, &KeyInput::optional));
    }

    std::optional<Way> wayWith(const Names& fixed, const std::string& range, bool maySparse) const {
        Way way{.fixed = fixed, .order = m_meaning.orderBy.empty() ? range : m_meaning.orderBy};
        if (contains(fixed, way.order))
            way.order.clear();
        way.sorted = !way.order.empty() && way.order == m_meaning.orderBy;
        if (!way.order.empty() && !allCanKey(m_meaning.returns, way.order))
            return std::nullopt;
        Condition sparse;
        Condition ranged;
        for (const Clause& clause : m_clauses) {
            const std::string subject = clause.role == Clause::Role::Other ? "" : clause.attributes[0];
            if (holdsByItself(clause, fixed))
                continue;
            if (clause.isRange() && subject == way.order) {
                way.sorted = way.sorted || clause.role == Clause::Role::Bound;
                ranged.parts.push_back(clause.condition);
            } else if (clause.isConstant && maySparse) {
                sparse.parts.push_back(clause.condition);
                if (clause.role == Clause::Role::Exists)
                    addOnce(way.mustExist, subject);
                else
                    addOnce(way.sparse, toText(clause.condition));
            } else if (canFilter(clause)) {
                way.filtered = unionOf(way.filtered, clause.attributes);
            } else {
                return std::nullopt;
            }
        }
        if (!way.filtered.empty() && fixed.empty() && sparse.isEmpty())
            return std::nullopt;
        const PlannedPattern& read = m_brief.readOf(m_need);
        way.share = cost::shareWhere(m_brief.workload.population(), m_meaning.returns[0], sparse);
        way.examined = way.filtered.empty()
                           ? m_brief.workload.returned(read)
                           : m_brief.workload.examined(read, fixed, {Kind::And, {}, {sparse, ranged}});
        return way;
    }

    const Brief& m_brief;
    const Need& m_need;
    const Meaning& m_meaning;
    std::vector<Clause> m_clauses;
};

/// A read that is served must be served again if the keys that it uses may change.
bool isNeed(const Brief& brief, std::size_t position) {
    const PlannedPattern& read = brief.standing.plans[position];
    if (!read.meaning || read.meaning->returns.empty() || hasWrittenPlan(read.pattern))
        return false;
    if (!brief.standing.served[position])
        return (read.plan || read.obstacle->kind != Obstacle::Kind::Invalid) &&
               (brief.options.only.empty() || brief.options.only == read.name);
    return read.plan->operation != Plan::Operation::Scan &&
           std::ranges::any_of(read.meaning->entries(), [&](std::size_t entry) {
               const Slot slot = brief.slots[entry][read.plan->index];
               return slot == Slot::SortOnly || (slot == Slot::Free && read.plan->index == 0);
           });
}

Names projectedFor(const Brief& brief, const PlannedPattern& read) {
    const PlannedPattern* follower = findNamed(brief.standing.plans, read.pattern.then);
    if (read.meaning->select.empty() || !follower || !follower->meaning)
        return read.meaning->select;
    const Names own = namesOf(brief.chart.entries[read.meaning->returns[0]].attributes);
    return unionOf(read.meaning->select, commonTo(namesOf(follower->meaning->parameters), own));
}

/// The keys that the need's entities may well have anyway.
std::vector<Names> basesFor(const Brief& brief, const Need& need) {
    const Names all = WayFinder(brief, need).keyable(true);
    const EntityFacts& first = brief.facts[need.entries[0]];
    std::vector<Names> bases{all, first.entry->identity,
                             those(all, [&](const std::string& name) { return first[name].suitsTableKey; }),
                             those(all, [&](const std::string& name) { return !first[name].changes; })};
    for (const Need& other : brief.needs)
        if (!commonTo(other.entries, need.entries).empty())
            addOnce(bases, WayFinder(brief, other).keyable(false));
    return bases;
}

void addWays(Brief& brief, std::size_t position, const std::vector<Way>& ways) {
    for (const Way& way : ways) {
        brief.needs[position].ways.push_back(brief.ways.size());
        brief.ways.emplace_back(way).need = position;
    }
}

/// A local index shares the table's partition key, so that may hold only what each consistent read fixes.
void addAnchor(Brief& brief, Need need) {
    Names fixed = WayFinder(brief, need).keyable(false);
    for (const Need& other : brief.needs)
        if (brief.meaningOf(other).consistent && !commonTo(other.entries, need.entries).empty())
            fixed = commonTo(fixed, WayFinder(brief, other).keyable(false));
    for (const std::size_t entry : need.entries)
        fixed = those(fixed, [&](const std::string& name) { return brief.facts[entry][name].suitsTableKey; });
    if (fixed.empty())
        return;
    brief.needs.push_back({.read = need.read, .entries = std::move(need.entries), .isAnchor = true});
    addWays(brief, brief.needs.size() - 1, {{.fixed = fixed}});
}

} // namespace

void addNeeds(Brief& brief) {
    for (std::size_t read = 0; read < brief.standing.plans.size(); ++read) {
        if (!isNeed(brief, read))
            continue;
        const PlannedPattern& planned = brief.standing.plans[read];
        Need& need = brief.needs.emplace_back(Need{read, planned.meaning->entries()});
        std::ranges::sort(need.entries);
        need.present = WayFinder(brief, need).present();
        need.projected = projectedFor(brief, planned);
    }
    const std::size_t reads = brief.needs.size();
    for (std::size_t position = 0; position < reads; ++position) {
        const WayFinder finder(brief, brief.needs[position]);
        const std::vector<Way> exact = finder.exactWays();
        std::vector<Way> filtering =
            without(finder.filteringWays(basesFor(brief, brief.needs[position])), exact);
        for (Way& way : filtering)
            way.isLastResort = !finder.isSlight(way);
        addWays(brief, position, exact);
        addWays(brief, position, filtering);
    }
    for (std::size_t position = 0; position < reads; ++position) {
        const Need& need = brief.needs[position];
        if (brief.meaningOf(need).consistent && brief.slots[need.entries[0]][0] == Slot::Free)
            addAnchor(brief, need);
    }
}

} // namespace keyloom::design
