#include "core/strategies/catalogue.h"

#include "core/dynamo/condition_syntax.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

/// One entity's place on an index, and the read that it serves.
struct Lookup {
    ChartEntry entry;
    Names given;
    std::string order;
    std::string index;
    std::string where;
};

Names lookupAttributes(const ChartEntry& entry) {
    return attributesWhere(entry, fitsInKey);
}

Lookup askLookup(Questions& ask, const ChartEntry& entry, const Names& preset) {
    Lookup lookup{entry, ask.several("Found by", lookupAttributes(entry), preset)};
    lookup.order = askOrder(ask, entry, lookup.given);
    lookup.index = askIndex(ask, entry);
    return lookup;
}

/// `prefix` keeps its partitions apart from all else on the index.
Subject addLookup(Draft& draft, const Lookup& lookup, const std::string& prefix,
                  const std::string& readName) {
    const ChartEntry& entry = lookup.entry;
    const std::string index = draft.indexFor(entry.name, lookup.index);
    draft.pinIndexKeys(entry.name, index, draft.keyOf(prefix, lookup.given),
                       lookup.order.empty() ? draft.keyOf({}, {entry.identity.back()})
                                            : sortingHole(named(entry.attributes, lookup.order)).text());
    setSparseCondition(draft.model(), entry.name, index, lookup.where);
    draft.addPattern(
        orderedBy({.name = readName, .returns = {entry.name}, .given = lookup.given, .where = lookup.where},
                  entry, lookup.order));
    return Subject::ofEntity(entry.name,
                             named(draft.tableOf(entry.name).indexes, index).partitionKey[0].name);
}

StrategyEdit overloadIndex(Questions& ask) {
    const auto candidates = [](const ChartEntry& entry) {
        return without(lookupAttributes(entry), together(entry.identity, attributesWhere(entry, isTime)));
    };
    const auto rank = [&](const ChartEntry& entry) -> std::size_t {
        const auto isOpen = [&](const IndexLayout& index) { return isOpenFor(ask.chart(), entry, index); };
        if (candidates(entry).empty())
            return 0;
        return std::ranges::any_of(ask.chart().tableOf(entry).indexes, isOpen) ? 2 : 1;
    };
    const ChartEntry entry =
        ask.entity("Entity", rank, "It needs an entity with an attribute to find it by, beside its id.");
    const Names tenant = tenantIdentity(ask.model(), ask.chart(), entry);
    const Names own = candidates(entry);
    const Lookup lookup = askLookup(
        ask, entry, together(tenant, {contains(own, ask.selected().part) ? ask.selected().part : own[0]}));
    if (lookup.given.empty())
        throw Error("Tick at least one attribute to find it by.");
    const Names telling = without(lookup.given, tenant);
    const std::string name = lookupName(entry.name, telling.empty() ? lookup.given : telling);
    return [=](Draft& draft) {
        return addLookup(draft, lookup, name.substr(std::string_view("get").size()), name);
    };
}

/// A condition that only some records are likely to meet, or an empty one.
Condition likelyCondition(const ChartEntry& entry) {
    Condition found;
    for (const Attribute& attribute : entry.attributes) {
        const Operand operand = Operand::attribute(attribute.name);
        const Value value = attribute.type == AttributeType::Boolean ? Value::boolean(true)
                            : attribute.values.size() > 1            ? attribute.values[0]
                                                                     : Value();
        if (!found.isEmpty() && !attribute.isMutable)
            continue;
        if (value)
            found = {Condition::Kind::Equal, {operand, Operand::constant(value)}};
        else if (attribute.optional)
            found = {Condition::Kind::Exists, {operand}};
        if (attribute.isMutable && (value || attribute.optional))
            break;
    }
    return found;
}

/// "OpenTickets" for status = 'open'.
std::string nameOfSubset(const ChartEntry& entry, const Condition& condition) {
    std::string word = "chosen";
    if (condition.kind == Condition::Kind::Equal && condition.operands[0].readsItem())
        word = condition.operands[1].value.is(Type::String) ? condition.operands[1].value.text()
               : condition.operands[1].value.isTrue()       ? condition.operands[0].path.attribute
                                                            : word;
    if (condition.kind == Condition::Kind::Exists)
        return capitalised(camelCase(plural(entry.name) + " with " + condition.operands[0].path.attribute));
    return capitalised(camelCase(word + ' ' + plural(entry.name)));
}

StrategyEdit sparseIndex(Questions& ask) {
    const auto rank = [](const ChartEntry& entry) -> std::size_t {
        const Names tested = attributesOf(likelyCondition(entry));
        return tested.empty() ? 1 : named(entry.attributes, tested[0]).isMutable ? 3 : 2;
    };
    const ChartEntry entry = ask.entity("Entity", rank, "It needs an entity.");
    const std::string where = ask.condition("Only while", entry, toText(likelyCondition(entry)));
    Lookup lookup = askLookup(ask, entry, tenantIdentity(ask.model(), ask.chart(), entry));
    lookup.where = where;
    const std::string subset = nameOfSubset(entry, parseCondition(where));
    return [=](Draft& draft) { return addLookup(draft, lookup, subset, "get" + subset); };
}

StrategyEdit invertedIndex(Questions& ask) {
    const auto sortInputs = [&](const ChartEntry& entry) {
        return entry.keys[ask.chart().tableOf(entry).primary().sortKey[0]].inputs();
    };
    const auto rank = [&](const ChartEntry& entry) -> std::size_t {
        if (!hasOpenKeys(ask.chart(), entry) || sortInputs(entry).empty() ||
            without(entry.identity, sortInputs(entry)).empty())
            return 0;
        return sortInputs(entry).size() == 1 ? 2 : 1;
    };
    const ChartEntry entry =
        ask.entity("Entity", rank,
                   "It needs an entity that lives in another's partition. Apply \"Shared partition\" first.");
    return [entry, given = sortInputs(entry)](Draft& draft) {
        const std::string index = draft.invertedIndex(entry.name);
        draft.addPattern({.name = lookupName(entry.name, given), .returns = {entry.name}, .given = given});
        return Subject::ofIndex(draft.tableOf(entry.name).name, index);
    };
}

/// The partition keys that many of the entity's records can share, those of indexes first.
Names crowdedKeys(const Chart& chart, const ChartEntry& entry) {
    const TableLayout& table = chart.tableOf(entry);
    Names names;
    for (const IndexLayout& index : table.indexes) {
        if (index.partitionKey.size() != 1 || !entry.isIn(index))
            continue;
        const KeyAttribute& attribute = table.keys[index.partitionKey[0]];
        const ChartKey& key = entry.keys[index.partitionKey[0]];
        if (key.isTemplated() && attribute.type == Type::String && !contains(names, attribute.name) &&
            !without(entry.identity, key.inputs()).empty() && key.text().find("|shard:") == std::string::npos)
            names.insert(names.begin(), attribute.name);
    }
    return names;
}

StrategyEdit shardWrites(Questions& ask) {
    const ChartEntry entry = ask.entity(
        "Entity", [&](const ChartEntry& each) { return crowdedKeys(ask.chart(), each).size(); },
        "It needs an entity whose records share a partition key, on the table or on an index.");
    const std::string name = ask.one("Partition key", crowdedKeys(ask.chart(), entry), ask.selected().part);
    const ChartKey key = entry.keys[*ask.chart().tableOf(entry).keyPosition(name)];
    const Names spreading = without(entry.identity, key.inputs());
    const std::string by = ask.one("Spread by", spreading, spreading.back());
    const auto shards = static_cast<std::uint32_t>(ask.number("Shards", 8, 2, 1000));
    std::vector<Filter> filters{{Filter::Kind::Shard, shards}};
    if (named(entry.attributes, by).ignoreCase)
        filters.insert(filters.begin(), {Filter::Kind::Lower});
    return [=](Draft& draft) {
        std::vector<PinCase> cases = pinCasesOf(key);
        for (PinCase& each : cases)
            each.text = draft.joined({Template::parse(each.text), Template::hole(by, filters)});
        pinKey(draft.model(), entry.name, name, std::move(cases));
        return Subject::ofEntity(entry.name, name);
    };
}

} // namespace

std::vector<Strategy> indexStrategies() {
    const std::string group = "Indexes";
    return {
        {"overloaded-index", group, "Overloaded index",
         "For one more lookup without one more index. An index with generic keys serves a different read for "
         "each entity, as each fills those keys in its own way.",
         overloadIndex},
        {"sparse-index", group, "Sparse index",
         "For the few records that need attention, such as open orders. The index keys are written only "
         "while a "
         "condition holds, so the read needs no filter and the rest cost nothing there.",
         sparseIndex},
        {"inverted-index", group, "Inverted index",
         "For finding a child without knowing its parent, such as a booking by its reference. The index "
         "swaps the "
         "table's keys, so it needs no new attributes, but it holds every item.",
         invertedIndex},
        {"write-sharding", group, "Write sharding",
         "For a partition key that would take more than 1,000 write units a second. A computed suffix "
         "spreads its "
         "items, and a read of them all becomes one Query for each shard.",
         shardWrites}};
}

} // namespace keyloom
