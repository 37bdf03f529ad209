#include "core/keys/chart.h"

#include "core/dynamo/condition_syntax.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {

std::vector<std::string> ChartKey::inputs() const {
    std::vector<std::string> names;
    for (const KeyCase& each : cases)
        for (const std::string& name : each.text.attributes())
            addOnce(names, name);
    for (const KeyCase& each : cases)
        for (const std::string& name : attributesOf(each.when))
            addOnce(names, name);
    return names;
}

std::string ChartKey::text() const {
    std::vector<std::string> texts;
    texts.reserve(cases.size());
    for (const KeyCase& each : cases)
        texts.push_back(each.text.text() + (each.when.isEmpty() ? "" : " when " + toText(each.when)));
    return join(texts, "; ");
}

bool ChartEntry::isIn(const IndexLayout& index) const {
    const auto fills = [&](std::size_t key) { return static_cast<bool>(keys[key]); };
    return std::ranges::all_of(index.partitionKey, fills) && std::ranges::all_of(index.sortKey, fills);
}

const ChartEntry& Chart::entry(std::string_view name) const {
    if (const ChartEntry* found = findNamed(entries, name))
        return *found;
    throw Error(fmt::format("There is no entity \"{}\".{}", name, didYouMean(name, namesOf(entries))));
}

std::size_t Chart::tablePosition(std::string_view name) const {
    if (const auto position = name.empty() ? 0 : positionOf(tables, name))
        return *position;
    throw Error(fmt::format("There is no table \"{}\".{}", name, didYouMean(name, namesOf(tables))));
}

bool Chart::isManaged(std::size_t table, std::size_t key) const {
    return std::ranges::any_of(
        entries, [&](const ChartEntry& each) { return each.table == table && each.keys[key].isTemplated(); });
}

std::vector<const Condition*> Chart::sparseConditions(const ChartEntry& entry, std::size_t key) const {
    const TableLayout& table = tableOf(entry);
    std::vector<const Condition*> conditions;
    if (table.primary().hasKey(key) || !entry.keys[key].isTemplated() ||
        std::ranges::all_of(entry.when, &Condition::isEmpty))
        return conditions;
    const auto mayHave = [&](std::size_t other) {
        return entry.keys[other] || !isManaged(entry.table, other);
    };
    for (std::size_t position = 1; position < table.indexes.size(); ++position) {
        if (!table.indexes[position].hasKey(key) ||
            !std::ranges::all_of(table.indexes[position].keys(), mayHave))
            continue;
        if (entry.when[position].isEmpty())
            return {};
        conditions.push_back(&entry.when[position]);
    }
    return conditions;
}

} // namespace keyloom
