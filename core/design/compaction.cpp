#include "core/design/compaction.h"

#include "core/dynamo/condition_syntax.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <utility>

namespace keyloom::design {
namespace {

/// The attributes that DynamoDB itself must see in the table's items.
Names namesInUse(const Model& model, const Chart& chart, const std::vector<PlannedPattern>& plans,
                 std::size_t table) {
    Names names = unionOf(namesOf(chart.tables[table].keys), {model.tables[table].ttlAttribute});
    for (const IndexLayout& index : chart.tables[table].indexes)
        names = unionOf(std::move(names), index.projection.attributes);
    for (const PlannedPattern& read : plans)
        if (read.plan && read.plan->table == table)
            names = unionOf(std::move(names), attributesOf(read.plan->filter));
    for (const Pattern& pattern : model.patterns)
        for (const ChartEntry& entry : chart.entries)
            for (const Attribute& attribute : entry.attributes)
                if (entry.name == pattern.written() &&
                    pattern.condition.find(attribute.name) != std::string::npos)
                    addOnce(names, attribute.name);
    return names;
}

/// Whether every item, in every index, has a key that holds the attribute's whole value.
bool isInKeys(const Chart& chart, const EntityFacts& facts, const ChartEntry& entry,
              const std::string& name) {
    const TableLayout& table = chart.tableOf(entry);
    const auto holdsIt = [&](const Template::Part& part) {
        return part.isHole && part.text == name &&
               std::ranges::all_of(part.filters,
                                   [](const Filter& filter) { return filter.kind == Filter::Kind::Pad; });
    };
    for (std::size_t key = 0; key < entry.keys.size(); ++key) {
        const auto projectsKey = [&](const IndexLayout& index) {
            return !entry.isIn(index) || table.projects(index, table.keys[key].name);
        };
        const auto isSteady = [&](const std::string& input) {
            return !facts[input].optional && !facts[input].changes;
        };
        if (entry.keys[key].isTemplated() && entry.keys[key].cases.size() == 1 &&
            std::ranges::any_of(entry.keys[key].cases[0].text.parts(), holdsIt) &&
            chart.sparseConditions(entry, key).empty() &&
            std::ranges::all_of(entry.keys[key].inputs(), isSteady) &&
            std::ranges::all_of(table.indexes, projectsKey))
            return true;
    }
    return false;
}

} // namespace

Draft compacted(const Brief& brief, Draft draft) {
    const Chart chart = flatten(draft.model);
    const std::vector<PlannedPattern> plans = planPatterns(draft.model, chart);
    for (std::size_t table = 0; table < chart.tables.size(); ++table) {
        const auto isHere = [&](const Draft::Placement& placement) { return placement.place.table == table; };
        if (!brief.blank[table] || std::ranges::none_of(draft.placements, isHere))
            continue;
        const Names inUse = namesInUse(draft.model, chart, plans, table);
        Names dropped;
        bool keysTellType =
            draft.model.tables[table].items.empty() && !contains(inUse, chart.tables[table].typeAttribute);
        for (std::size_t entry = 0; entry < draft.model.entities.size(); ++entry) {
            Entity& entity = draft.model.entities[entry];
            if (chart.entries[entry].table != table)
                continue;
            const bool isOurs = brief.slots[entry][0] == Slot::Free;
            keysTellType = keysTellType && isOurs && entity.typeValue.empty();
            // A copy takes its original's declarations.
            if (!isOurs || std::ranges::count(draft.model.entities, entity.name, &Entity::copyOf) != 0)
                continue;
            for (Attribute& attribute : entity.attributes) {
                if (!attribute.stored || attribute.unique || contains(inUse, attribute.name) ||
                    !isInKeys(chart, brief.facts[entry], chart.entries[entry], attribute.name))
                    continue;
                attribute.stored = false;
                addOnce(dropped, attribute.name);
            }
        }
        if (std::string& type = draft.model.tables[table].typeAttribute;
            keysTellType && type == Table().typeAttribute)
            dropped.push_back(std::exchange(type, {}));
        if (dropped.empty())
            continue;
        const std::string reason =
            fmt::format("To keep items small, {} {} not stored where the keys say the same.",
                        listInWords(dropped), dropped.size() == 1 ? "is" : "are");
        addReason(draft, draft.model.tables[table], draft.model.tables[table].name, reason);
    }
    return draft;
}

} // namespace keyloom::design
