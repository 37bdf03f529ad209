#include "core/formats/workbench_patterns.h"

#include "core/dynamo/condition_syntax.h"
#include "core/edit/naming.h"
#include "core/formats/scalar_text.h"
#include "core/plan/meaning.h"

#include <fmt/core.h>

namespace keyloom::workbench {
namespace {

/// No public file shows which field names an index, so any will do that holds the name of one.
const Index* indexOf(ValueView pattern, const Table& table) {
    for (const Field& field : pattern.fields())
        if (field.name != "Name" && field.name != "Description" && field.name != "TableName")
            if (const Index* index = findNamed(table.indexes, field.value.bytes()))
                return index;
    return nullptr;
}

std::string equalities(const std::vector<KeyAttribute>& keys) {
    Condition all;
    for (const KeyAttribute& key : keys) {
        std::string parameter = key.name;
        std::ranges::replace_if(
            parameter, [](char each) { return contains(std::string_view("{}|"), each); }, '_');
        all.parts.push_back(
            {Condition::Kind::Equal, {Operand::attribute(key.name), parameterOperand(parameter)}});
    }
    return toText(all);
}

std::optional<Pattern> readOf(ValueView json, const Model& model) {
    const std::string_view type = json["Type"].bytes();
    const Table* table = findNamed(model.tables, json["TableName"].bytes());
    if (!table || (type != "GetItem" && type != "Query" && type != "Scan"))
        return std::nullopt;
    const Index* index = type == "GetItem" ? nullptr : indexOf(json, *table);
    std::vector keys = index && !index->local ? index->partitionKey : std::vector{table->partitionKey};
    if (type == "GetItem" && table->sortKey)
        keys.push_back(*table->sortKey);
    const std::string name = scalarText(json["Name"]);
    Pattern pattern{.name = unusedName(name.empty() ? type : name, patternNames(model)),
                    .scan = type == "Scan",
                    .index = index ? index->name : "",
                    .keyCondition = type == "Scan" ? "" : equalities(keys)};
    if (json["Description"].is(Type::String))
        pattern.description = json["Description"].text();
    return pattern;
}

/// A pattern that names no entity reads the first table that has its keys.
bool readsItsTable(const Pattern& pattern, ValueView json, const Model& model, const Chart& chart) {
    try {
        return model.tables[meaningOf(model, chart, pattern).table].name == json["TableName"].bytes();
    } catch (const Error&) {
        return false;
    }
}

} // namespace

std::vector<std::string> addAccessPatterns(Model& model, ValueView patterns,
                                           std::vector<std::string>& warnings) {
    std::vector<std::string> others;
    const Chart chart = flatten(model);
    for (const ValueView json : patterns.elements()) {
        if (const auto pattern = readOf(json, model); pattern && readsItsTable(*pattern, json, model, chart))
            model.patterns.push_back(*pattern);
        else
            others.push_back(json["Name"].is(Type::String) ? json["Name"].text() : "unnamed");
    }
    if (!model.patterns.empty())
        warnings.push_back(
            fmt::format("Workbench stores no key conditions, so each imported read takes whole "
                        "keys as its parameters: {}.",
                        listInWords(namesOf(model.patterns))));
    return others;
}

std::size_t countPatternsBeyond(const Model& model, ValueView patterns) {
    Model imported = model;
    imported.patterns.clear();
    std::vector<std::string> unused;
    addAccessPatterns(imported, patterns, unused);
    return static_cast<std::size_t>(std::ranges::count_if(
        model.patterns, [&](const Pattern& pattern) { return !contains(imported.patterns, pattern); }));
}

} // namespace keyloom::workbench
