#include "core/browse/pattern_outline.h"

#include "core/dynamo/condition_syntax.h"
#include "core/edit/naming.h"

#include <set>

namespace keyloom {
namespace {

std::string noteOf(const Obstacle& obstacle) {
    switch (obstacle.kind) {
    case Obstacle::Kind::Invalid:
        return "has a fault";
    case Obstacle::Kind::NoKey:
    case Obstacle::Kind::Incomplete:
        return "needs a Scan";
    case Obstacle::Kind::Unordered:
        return "needs a sort key";
    default:
        return "no plan";
    }
}

} // namespace

std::string noteOf(const Chart& chart, const PlannedPattern& planned) {
    if (!planned.canRun())
        return planned.obstacle ? noteOf(*planned.obstacle) : "rejected";
    const Plan& plan = *planned.plan;
    std::string operation(operationName(plan.operation));
    if (plan.operation == Plan::Operation::GetItem)
        return operation;
    return operation + " · " +
           (plan.index == 0 ? "table" : chart.tables[plan.table].indexes[plan.index].name);
}

std::vector<std::string> attributeNamesOf(const Chart& chart, const Pattern& pattern) {
    std::vector<std::string> names;
    for (const std::string& entity : entitiesOf(pattern))
        if (const ChartEntry* entry = findNamed(chart.entries, entity))
            for (const Attribute& attribute : entry->attributes)
                addOnce(names, attribute.name);
    return names;
}

std::vector<std::string> attributeNamesOf(const Model& model, const Chart& chart, std::size_t table) {
    std::vector<std::string> names = namesOf(chart.tables[table].keys);
    std::set<std::string> seen(names.begin(), names.end());
    const auto add = [&](const std::string& name) {
        if (!name.empty() && seen.insert(name).second)
            names.push_back(name);
    };
    std::ranges::for_each(model.tables[table].items.names(), add);
    for (const ChartEntry& entry : chart.entries)
        if (entry.table == table)
            std::ranges::for_each(namesOf(entry.attributes), add);
    add(chart.tables[table].typeAttribute);
    return names;
}

std::vector<std::string> followersFor(const Model& model, std::string_view pattern) {
    std::vector<std::string> names = patternNames(model);
    std::erase(names, pattern);
    for (const Pattern& each : model.patterns)
        if (each.isWrite())
            std::erase(names, each.name);
    return names;
}

std::vector<std::string> transactionNames(const Model& model) {
    std::vector<std::string> names;
    for (const Pattern& pattern : model.patterns)
        if (!pattern.transaction.empty())
            addOnce(names, pattern.transaction);
    return names;
}

std::string exampleQuery(const ItemListing& listing) {
    Condition query;
    for (const std::size_t key : listing.layout().partitionKey) {
        const ValueView value =
            listing.size() == 0 ? ValueView::string("…") : listing.items().item(listing.id(0)).key(key);
        query.parts.push_back(
            {Condition::Kind::Equal,
             {Operand::attribute(listing.items().layout->keys[key].name), Operand::constant(value)}});
    }
    return shortened(toText(query));
}

std::size_t tableOf(const Chart& chart, const Pattern& pattern) {
    for (const std::string& entity : entitiesOf(pattern))
        if (const ChartEntry* entry = findNamed(chart.entries, entity))
            return entry->table;
    return 0;
}

} // namespace keyloom
