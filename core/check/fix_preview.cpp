#include "core/check/fix_preview.h"

#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/json.h"
#include "core/model/model_json.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <map>

namespace keyloom {
namespace {

/// Places and their text, in the model's order.
using Fields = std::vector<std::pair<std::string, std::string>>;

std::string within(std::string_view owner, std::string_view part) {
    return std::string(owner) + " · " + std::string(part);
}

Fields keyFields(const Chart& chart) {
    Fields fields;
    for (const ChartEntry& entry : chart.entries) {
        const TableLayout& table = chart.tableOf(entry);
        for (std::size_t key = 0; key < entry.keys.size(); ++key) {
            if (!entry.keys[key])
                continue;
            std::string text = entry.keys[key].text();
            for (const Condition* condition : chart.sparseConditions(entry, key))
                text += " while " + toText(*condition);
            fields.emplace_back(within(entry.name, table.keys[key].name), std::move(text));
        }
    }
    return fields;
}

Fields indexFields(const Chart& chart) {
    Fields fields;
    for (const ChartEntry& entry : chart.entries) {
        const auto side = [&](const std::vector<std::size_t>& keys) {
            std::vector<std::string> texts;
            texts.reserve(keys.size());
            for (const std::size_t key : keys)
                texts.push_back(entry.keys[key].text());
            return join(texts, ", ");
        };
        const std::vector<IndexLayout>& indexes = chart.tableOf(entry).indexes;
        for (std::size_t position = 0; position < indexes.size(); ++position) {
            const IndexLayout& index = indexes[position];
            if (entry.isIn(index))
                fields.emplace_back(
                    index.isTable() ? entry.name : within(entry.name, index.name),
                    side(index.partitionKey) + (index.sortKey.empty() ? "" : " / " + side(index.sortKey)) +
                        (entry.when[position].isEmpty() ? "" : " while " + toText(entry.when[position])));
        }
    }
    return fields;
}

std::string textOf(ValueView value) {
    std::vector<std::string> parts;
    for (const ValueView element : value.elements())
        parts.push_back(textOf(element));
    for (const Field& field : value.fields())
        parts.push_back(std::string(field.name) + (field.value.isTrue() ? "" : " " + textOf(field.value)));
    return isContainer(value.type()) ? join(parts, ", ") : toDisplayText(value);
}

void addFields(ValueView part, Fields& fields) {
    const std::string name = part["name"].text();
    for (const Field& field : part.fields()) {
        if (field.name == "indexes")
            for (const ValueView index : field.value.elements())
                addFields(index, fields);
        else if (field.name == "attributes")
            for (const Field& attribute : field.value.fields())
                fields.emplace_back(within(name, attribute.name), textOf(attribute.value));
        // The chart shows what pins and conditions do.
        else if (field.name != "name" && field.name != "keys" && field.name != "when")
            fields.emplace_back(within(name, field.name), textOf(field.value));
    }
}

Fields designFields(Model model) {
    model.straySamples.clear();
    for (Entity& entity : model.entities)
        entity.samples = {};
    for (Table& table : model.tables)
        table.items = {};
    const Value json = modelToJson(model);
    Fields fields;
    for (const char* list : {"tables", "entities", "links", "patterns"})
        for (const ValueView part : json[list].elements())
            addFields(part, fields);
    return fields;
}

void addDifferences(const Fields& before, const Fields& after, std::vector<FieldChange>& changes) {
    const std::map<std::string_view, std::string_view> earlier(before.begin(), before.end());
    const std::map<std::string_view, std::string_view> later(after.begin(), after.end());
    for (const auto& [place, text] : after) {
        const auto found = earlier.find(place);
        const std::string_view was = found == earlier.end() ? std::string_view() : found->second;
        if (was != later.at(place))
            addOnce(changes, FieldChange{place, std::string(was), text});
    }
    for (const auto& [place, text] : before)
        if (!later.contains(place))
            changes.push_back({place, text, {}});
}

} // namespace

std::vector<FieldChange> changesBetween(const Model& before, const Chart& chartBefore, const Model& after,
                                        const Chart& chartAfter) {
    std::vector<FieldChange> changes;
    addDifferences(keyFields(chartBefore), keyFields(chartAfter), changes);
    // The file leaves the default table out, which would read as a change to all its fields.
    Model earlier = before;
    Model later = after;
    earlier.tables.emplace_back();
    later.tables.emplace_back();
    addDifferences(designFields(std::move(earlier)), designFields(std::move(later)), changes);
    return changes;
}

std::vector<FieldChange> indexChangesBetween(const Chart& before, const Chart& after) {
    std::vector<FieldChange> changes;
    addDifferences(indexFields(before), indexFields(after), changes);
    return changes;
}

bool keysDiffer(const Chart& before, const Chart& after) {
    return keyFields(before) != keyFields(after);
}

} // namespace keyloom
