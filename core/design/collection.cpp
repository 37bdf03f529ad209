#include "core/design/collection.h"

#include "core/design/collection_cost.h"
#include "core/design/sort_keys.h"
#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/limits.h"

namespace keyloom::design {
namespace {

/// The most records that the table may keep under a constant or a category, when each could have its own
/// partition.
constexpr double mostCrowded = 100'000;

/// The non-empty parts of `names`, largest first.
std::vector<Names> partsOf(const Names& names) {
    constexpr std::size_t mostSplit = 5;
    if (names.size() < 2 || names.size() > mostSplit)
        return {names};
    std::vector<Names> parts;
    for (unsigned chosen = 1; chosen < 1U << names.size(); ++chosen) {
        Names& part = parts.emplace_back();
        for (std::size_t each = 0; each < names.size(); ++each)
            if ((chosen >> each & 1U) != 0)
                part.push_back(names[each]);
    }
    std::ranges::stable_sort(parts, std::greater(), &Names::size);
    return parts;
}

class Shaper {
public:
    Shaper(const Brief& brief, const Place& place, const Positions& ways)
        : m_brief(brief), m_place(place), m_start{ways}, m_common(brief.ways[ways[0]].fixed) {
        for (const std::size_t way : ways) {
            m_entries = unionOf(m_entries, brief.needOf(way).entries);
            m_common = commonTo(m_common, brief.ways[way].fixed);
        }
        std::ranges::sort(m_entries);
        for (const std::size_t entry : m_entries)
            m_start.members.push_back({entry});
    }

    std::optional<Collection> run(const Names* forced) {
        const auto isAdmitted = [&](std::size_t way) { return admits(m_brief, m_place, m_brief.ways[way]); };
        if (!std::ranges::all_of(m_start.ways, isAdmitted) || !findHeldPartition() ||
            (m_place.owner && m_entries != Positions{*m_place.owner}))
            return std::nullopt;
        std::vector<Names> partitions = m_start.held ? std::vector<Names>{m_start.held->attributes()}
                                        : forced     ? std::vector<Names>{*forced}
                                                     : partsOf(m_common);
        std::ranges::stable_partition(partitions, [&](const Names& names) { return !hasFewValues(names); });
        for (Names& partition : partitions) {
            Collection collection = m_start;
            std::ranges::stable_partition(partition,
                                          [&](const std::string& name) { return !isFreeText(name); });
            collection.partition = std::move(partition);
            if (suitsAsPartition(collection.partition) && laySortKeys(m_brief, m_place, collection) &&
                complete(collection))
                return collection;
        }
        return std::nullopt;
    }

private:
    bool anyInput(const std::string& name, bool KeyInput::* quality) const {
        return std::ranges::any_of(m_entries, [&](std::size_t entry) {
            const KeyInput* input = findNamed(m_brief.facts[entry].inputs, name);
            return input && input->*quality;
        });
    }
    bool isFreeText(const std::string& name) const { return anyInput(name, &KeyInput::freeText); }
    bool hasFewValues(const Names& names) const {
        return std::ranges::all_of(
            names, [&](const std::string& name) { return anyInput(name, &KeyInput::hasFewValues); });
    }
    bool anyWay(const std::function<bool(const Way&)>& test) const {
        return std::ranges::any_of(m_start.ways, [&](std::size_t way) { return test(m_brief.ways[way]); });
    }

    /// False if the members have different ones, or if nothing is left to choose.
    bool findHeldPartition() {
        bool isOpen = false;
        for (const std::size_t entry : m_entries) {
            const Slot slot = slotAt(m_brief, m_place, entry);
            isOpen = isOpen || slot != Slot::Taken;
            const Template* held =
                (slot == Slot::Free ? childrensPartition : heldPartition)(m_brief, m_place, entry);
            if (slot == Slot::Free && (!held || !isWithin(m_brief.chart.entries[entry].identity, m_common)))
                continue;
            if (!held || (m_start.held && *held != *m_start.held) ||
                (slot == Slot::Taken && (!m_place.index || !m_place.sortsByTemplate())))
                return false;
            m_start.held = held;
        }
        return isOpen;
    }

    bool suitsAsPartition(const Names& partition) const {
        const auto isFree = [&](const std::string& name) { return isFreeText(name); };
        if (!isWithin(partition, m_common) ||
            (!m_start.held && !m_place.owner && std::ranges::count_if(partition, isFree) > 1))
            return false;
        if (m_start.held || !hasFewValues(partition))
            return true;
        if (partition.empty() && anyWay([](const Way& way) {
                return !way.filtered.empty() && way.sparse.empty() && way.mustExist.empty();
            }))
            return false;
        const cost::Population& population = m_brief.workload.population();
        return !m_place.isTable() || anyWay([&](const Way& way) {
            return m_brief.meaningOf(m_brief.needs[way.need]).consistent;
        }) || std::ranges::all_of(m_entries, [&](std::size_t entry) {
            return isWithin(m_brief.chart.entries[entry].identity, partition) ||
                   (population.isCounted(entry) && population.count(entry) <= mostCrowded);
        });
    }

    /// All the reads of an entity must agree on which of its records the index holds.
    bool findCondition(const Collection& collection, Member& member) const {
        const Way* first = nullptr;
        Names mustExist;
        Names present;
        for (const std::size_t position : collection.ways) {
            const Need& need = m_brief.needOf(position);
            if (!contains(need.entries, member.entry))
                continue;
            static const Way unconditional;
            const Way& way =
                m_brief.meaningOf(need).with == member.entry ? unconditional : m_brief.ways[position];
            if (first && !isSameSet(way.sparse, first->sparse))
                return false;
            present = first ? commonTo(present, need.present) : need.present;
            // A read that goes deeper than the key of those that lack an attribute never meets them.
            const bool isDeeper = without(way.fixed, collection.partition).size() > member.keptWithout;
            mustExist = unionOf(mustExist, without(way.mustExist, isDeeper ? member.mayLack : Names()));
            first = &way;
        }
        if (!first || !isWithin(mustExist, present))
            return false;
        Condition when;
        for (const std::string& clause : first->sparse)
            when.parts.push_back(parseCondition(clause));
        for (const std::string& name :
             without(without(mustExist, collection.partition), member.alwaysSortedBy()))
            when.parts.push_back({Condition::Kind::Exists, {Operand::attribute(name)}});
        member.when = toText(when);
        return when.isEmpty() || (!m_place.isTable() && !m_place.owner &&
                                  slotAt(m_brief, m_place, member.entry) != Slot::Taken);
    }

    /// An index on attributes takes in every item that has them.
    bool suitsPlainKeys(const Collection& collection, const Member& member) const {
        const std::size_t width = m_brief.options.multiAttributeKeys ? limits::keyAttributes : 1;
        const Names keys = unionOf(collection.partition, member.sortedBy);
        const auto alsoHasThem = [&](const ChartEntry& other) {
            return other.table == m_place.table && !other.isMarker() &&
                   &other != m_brief.facts[member.entry].entry && isWithin(keys, namesOf(other.attributes));
        };
        return !collection.partition.empty() && collection.partition.size() <= width &&
               member.sortedBy.size() <= width &&
               std::ranges::all_of(keys,
                                   [&](const std::string& name) {
                                       return m_brief.facts[member.entry][name].suitsPlainKey;
                                   }) &&
               std::ranges::none_of(m_brief.chart.entries, alsoHasThem);
    }

    /// Whether every write can build the member's keys.
    bool isWritable(const Collection& collection, const Member& member) const {
        const EntityFacts& facts = m_brief.facts[member.entry];
        const Slot slot = slotAt(m_brief, m_place, member.entry);
        if (slot == Slot::Taken)
            return true;
        if (m_place.owner)
            return collection.shards == 1 && suitsPlainKeys(collection, member);
        Names partition = slot == Slot::Free ? collection.partition : Names();
        if (m_place.isTable())
            return std::ranges::all_of(unionOf(partition, member.sortedBy),
                                       [&](const std::string& name) { return facts[name].suitsTableKey; });
        if (!member.shardedBy.empty())
            partition.push_back(member.shardedBy);
        const Names conditions = attributesOf(parseCondition(member.when));
        if (slot == Slot::Free && facts.staleAfter(unionOf(partition, conditions)))
            return false;
        if (m_place.sortAttribute.empty())
            return m_place.sortType == Type::Absent ||
                   !facts.staleAfter(unionOf(member.sort.attributes(), conditions));
        const KeyInput* sort = findNamed(facts.inputs, m_place.sortAttribute);
        return sort && (!member.sortedBy.empty() || !sort->optional);
    }

    bool complete(Collection& collection) const {
        for (Member& member : collection.members)
            if (!findCondition(collection, member))
                return false;
        shardAndPrice(m_brief, m_place, collection);
        return std::ranges::all_of(collection.members,
                                   [&](const Member& member) { return isWritable(collection, member); });
    }

    const Brief& m_brief;
    const Place& m_place;
    Collection m_start;
    Positions m_entries;
    Names m_common;
};

} // namespace

Positions Collection::entries() const {
    Positions positions;
    positions.reserve(members.size());
    for (const Member& member : members)
        positions.push_back(member.entry);
    return positions;
}

std::optional<Collection> collectionOf(const Brief& brief, const Place& place, const Positions& ways,
                                       const Names* partition) {
    return Shaper(brief, place, ways).run(partition);
}

Names projectionFor(const Brief& brief, const Place& place, const Positions& ways) {
    Names names;
    for (const std::size_t way : place.lean ? ways : Positions())
        names = unionOf(unionOf(names, brief.needOf(way).projected), brief.ways[way].filtered);
    return names;
}

} // namespace keyloom::design
