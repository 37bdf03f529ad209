#include "core/design/draft.h"

#include "core/design/partition_keys.h"
#include "core/design/reasons.h"
#include "core/design/sort_keys.h"
#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/limits.h"
#include "core/edit/attribute_edits.h"
#include "core/edit/entity_edits.h"
#include "core/edit/naming.h"
#include "core/keys/validation.h"

namespace keyloom::design {
namespace {

Positions waysOf(const Filling& filling) {
    Positions ways;
    for (const Collection& collection : filling.collections)
        ways = unionOf(std::move(ways), collection.ways);
    return ways;
}

/// To a key, null is absent.
std::string presenceOf(const Names& attributes) {
    using Kind = Condition::Kind;
    Condition all;
    for (const std::string& name : attributes) {
        all.parts.push_back({Kind::Exists, {Operand::attribute(name)}});
        all.parts.push_back({Kind::NotEqual, {Operand::attribute(name), Operand::constant(Value::null())}});
    }
    return toText(all);
}

class Drafter {
public:
    Drafter(Draft& draft, Catalogue& catalogue, std::size_t table)
        : m_draft(draft), m_catalogue(catalogue), m_brief(catalogue.brief()), m_position(table),
          m_table(draft.model.tables[table]) {}

    void run(std::vector<Filling> fillings) {
        keepPlainKeys(fillings[0]);
        const Chart chart = flatten(m_draft.model);
        for (const Filling& filling : fillings) {
            const std::size_t index = filling.place.index ? *filling.place.index : addIndexFor(filling);
            for (Partition& partition : partitionsOf(m_catalogue, filling, chart)) {
                for (const Member& member : partition.collection.members)
                    if (slotAt(m_brief, filling.place, member.entry) != Slot::Taken)
                        pin(filling.place, index, partition, member);
                m_draft.placements.push_back({filling.place, index, std::move(partition.collection)});
            }
        }
    }

private:
    Entity& entityOf(std::size_t entry) const { return m_draft.model.entities[entry]; }

    /// An entity that needs no more than its id keeps its derived partition key. In a new design its sort
    /// key is pinned: that is shorter than the id again, and marks its keys as chosen.
    void keepPlainKeys(Filling& table) {
        Positions shaped;
        std::erase_if(table.collections, [&](const Collection& collection) {
            const bool isPlain =
                collection.isPlain(m_brief.chart.entries[collection.members[0].entry].identity);
            if (isPlain)
                m_draft.placements.push_back({table.place, 0, collection});
            else
                shaped = unionOf(std::move(shaped), collection.entries());
            return isPlain;
        });
        for (std::size_t entry = 0; entry < m_brief.model.entities.size() && m_brief.blank[m_position];
             ++entry) {
            if (m_brief.chart.entries[entry].table != m_position || m_brief.slots[entry][0] != Slot::Free)
                continue;
            Entity& entity = entityOf(entry);
            if (m_brief.labels[entry] != entity.prefix.value_or(entity.name) && entity.prefix != "")
                entity.prefix = m_brief.labels[entry];
            if (m_table.sortKey && !contains(shaped, entry))
                pinKey(m_draft.model, entity.name, m_table.sortKey->name,
                       Template::literal(m_brief.labels[entry]).text());
        }
    }

    /// GSI1 with GSI1PK and GSI1SK, or the first such names that nothing in the model has.
    std::string unusedIndexName(const std::string& stem) const {
        Names taken = unionOf(namesOf(m_table.indexes), namesOf(keyAttributesOf(m_table)));
        for (std::size_t entry = 0; entry < m_brief.model.entities.size(); ++entry)
            taken = unionOf(unionOf(std::move(taken), namesOf(m_brief.chart.entries[entry].attributes)),
                            entityOf(entry).samples.names());
        for (int number = 1;; ++number)
            if (std::string name = stem + std::to_string(number);
                !sharesAny({name, name + "PK", name + "SK"}, taken))
                return name;
    }

    Index indexOnAttributes(const Collection& collection) const {
        const Member& member = collection.members[0];
        Index index;
        std::string by;
        for (const std::string& name : collection.partition) {
            index.partitionKey.push_back({.name = name, .type = m_brief.facts[member.entry][name].type});
            by += stemOf(name);
        }
        for (const std::string& name : member.sortedBy)
            index.sortKey.push_back({.name = name, .type = m_brief.facts[member.entry][name].type});
        const std::string name = plural(stemOf(entityOf(member.entry).name)) + "By" + by;
        index.name =
            isValidTableName(name) ? unusedName(name, namesOf(m_table.indexes)) : unusedIndexName("GSI");
        return index;
    }

    Projection projectionOf(const Filling& filling, const Index& index) const {
        const Positions ways = waysOf(filling);
        Names names = projectionFor(m_brief, filling.place, ways);
        const auto mixesEntities = [&](std::size_t way) { return m_brief.needOf(way).entries.size() > 1; };
        if (!m_table.typeAttribute.empty() && std::ranges::any_of(ways, mixesEntities))
            addOnce(names, m_table.typeAttribute);
        names = without(without(names, namesOf(index.partitionKey)), namesOf(index.sortKey));
        std::size_t inAll = names.size();
        for (const Index& other : m_table.indexes)
            inAll += other.projection.attributes.size();
        if (!filling.place.lean || names.size() > limits::projectedPerIndex ||
            inAll > limits::projectedPerTable)
            return {};
        return {names.empty() ? Projection::Kind::KeysOnly : Projection::Kind::Include, names};
    }

    std::size_t addIndexFor(const Filling& filling) {
        const Place& place = filling.place;
        Index index;
        if (place.owner) {
            index = indexOnAttributes(filling.collections[0]);
        } else {
            index.name = unusedIndexName(place.local ? "LSI" : "GSI");
            index.local = place.local;
            index.partitionKey = {{.name = place.local ? m_table.partitionKey.name : index.name + "PK"}};
            index.partitionKey[0].type = place.local ? m_table.partitionKey.type : Type::String;
            index.sortKey = {{.name = place.sortAttribute.empty() ? index.name + "SK" : place.sortAttribute,
                              .type = place.sortType}};
        }
        index.projection = projectionOf(filling, index);
        addReason(m_draft, index, index.name, reasonForIndex(m_brief, filling, index));
        m_table.indexes.push_back(std::move(index));
        return m_table.indexes.size();
    }

    /// In a design under way, a parent need not change for its children to join it.
    bool keepsItsKey(const Place& place, const Partition& partition, const Member& member) const {
        const Template* present = heldPartition(m_brief, place, member.entry);
        return place.isTable() && !m_brief.blank[m_position] && present && *present == partition.key &&
               partition.collection.isById(member, m_brief.chart.entries[member.entry].identity) &&
               member.sort == Template::literal(heldLabel(m_brief.chart, 0, member.entry));
    }

    void pin(const Place& place, std::size_t position, const Partition& partition, const Member& member) {
        if (place.owner || keepsItsKey(place, partition, member))
            return;
        const std::string& name = entityOf(member.entry).name;
        const TableLayout table = TableLayout::of(m_table);
        const IndexLayout& index = table.indexes[position];
        Template key = partition.key;
        if (partition.collection.shards > 1) {
            std::vector<Filter> filters = m_brief.facts[member.entry][member.shardedBy].filters;
            filters.push_back({Filter::Kind::Shard, partition.collection.shards});
            key = m_brief.joined({key, Template::hole(member.shardedBy, filters)});
        }
        if (slotAt(m_brief, place, member.entry) == Slot::Free)
            pinKey(m_draft.model, name, table.keys[index.partitionKey[0]].name, key.text());
        if (!index.sortKey.empty() && place.sortAttribute.empty()) {
            std::vector<PinCase> cases{{.text = member.sort.empty() ? "0" : member.sort.text()}};
            if (!member.mayLack.empty())
                cases = {{.when = presenceOf(member.mayLack), .text = cases[0].text},
                         {.text = member.sortWithout.text()}};
            pinKey(m_draft.model, name, table.keys[index.sortKey[0]].name, cases);
        }
        if (!member.when.empty())
            setSparseCondition(m_draft.model, name, index.name, member.when);
        for (const std::string& attribute : unionOf(key.attributes(), member.sort.attributes()))
            if (m_brief.facts[member.entry][attribute].freeText)
                declareAttribute(m_draft.model, name, attribute).freeText = true;
    }

    Draft& m_draft;
    Catalogue& m_catalogue;
    const Brief& m_brief;
    std::size_t m_position;
    Table& m_table;
};

} // namespace

void addReason(Draft& draft, Annotated& part, const std::string& subject, const std::string& text) {
    part.description += (part.description.empty() ? "" : "\n") + text;
    draft.reasons.push_back({subject, text});
}

void addToDraft(Draft& draft, Catalogue& catalogue, std::vector<Filling> fillings) {
    const Brief& brief = catalogue.brief();
    const auto servesMore = [&](const Filling& filling) {
        return std::ranges::any_of(
            waysOf(filling), [&](std::size_t way) { return !brief.standing.served[brief.needOf(way).read]; });
    };
    if (std::ranges::none_of(fillings, servesMore))
        return;
    const std::size_t table = fillings[0].place.table;
    Drafter(draft, catalogue, table).run(std::move(fillings));
}

} // namespace keyloom::design
