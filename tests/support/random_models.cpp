#include "tests/support/random_models.h"

#include "core/dynamo/json.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

namespace keyloom::testing {
namespace {

struct Domain {
    std::string name;
    std::string declaration;
    /// As JSON.
    std::vector<std::string> values;
    std::vector<std::string> holes;
};

const std::vector<std::string> ids{R"("1")", R"("10")", R"("1 x")", R"("1$")"};
const std::vector<Domain> domains{
    {"a", R"("string")", {R"("1")", R"("10")"}, {"{a}", "{a}", "{a|shard:3}"}},
    {"b", R"("string")", ids, {"{b}", "{b}", "{b|shard:2}"}},
    {"c", R"("string")", ids, {"{c}", "{c|lower}"}},
    {"n",
     R"({"type": "integer", "min": 0, "max": 99})",
     {"0", "9", "10", "99"},
     {"{n}", "{n|pad:2}", "{n|pad:2}", "{n|invert:2}"}},
    {"day",
     R"("date")",
     {R"("2026-01-09")", R"("2026-01-10")", R"("2026-02-01")"},
     {"{day}", "{day}", "{day|month}"}},
    {"at",
     R"("timestamp")",
     {R"("2026-01-01T00:00:00Z")", R"("2026-01-01T01:00:00+01:00")", R"("2026-01-01T00:00:00.001Z")",
      R"("2025-12-31T23:00:00-02:00")"},
     {"{at}", "{at}", "{at|day}"}},
    {"state",
     R"({"type": "string", "values": ["on", "only", "off"]})",
     {R"("on")", R"("only")", R"("off")"},
     {"{state}"}},
    {"nick",
     R"({"type": "string", "ignoreCase": true})",
     {R"("Al")", R"("al")", R"("B")"},
     {"{nick|lower}", "{nick}"}},
    {"note",
     R"({"type": "string", "freeText": true, "optional": true})",
     {R"("x")", R"("x#1")", R"("é")", "null"},
     {"{note}"}},
    {"hid", R"({"type": "string", "stored": false})", {R"("h")", R"("hh")"}, {"{hid}"}}};

const std::vector<std::string> entityNames{"A", "Ab", "B"};
const std::vector<std::string> conditions{"state = 'on'",
                                          "n > 9",
                                          "n <= 9",
                                          "state <> 'off'",
                                          "attribute_exists(note)",
                                          "day >= {since}",
                                          "begins_with(c, '1')",
                                          "state = 'on' AND n < 10",
                                          "state = 'on' OR n = 0"};

std::string inQuotes(const std::string& text) {
    return toJson(ValueView::string(text));
}

/// Adds the attributes of its holes to `used`.
std::string randomTemplate(Dice& dice, std::size_t holes, std::vector<std::string>& used) {
    std::vector<std::string> pieces;
    if (holes == 0 || !dice.oneIn(4))
        pieces.push_back(dice.pick({"K", "K", "KK", "L"}));
    for (std::size_t i = 0; i < holes; ++i) {
        const Domain& domain = domains[dice.below(domains.size())];
        pieces.push_back(dice.pick(domain.holes));
        used.push_back(domain.name);
    }
    return inQuotes(join(pieces, "#"));
}

/// The attributes in one entity's keys on one index, in order: patterns that follow them tend to have plans.
struct KeyPath {
    std::size_t entity = 0;
    std::vector<std::string> attributes;
    std::size_t inPartition = 0;
};

std::string randomEntity(Dice& dice, std::size_t entity, std::vector<KeyPath>& paths) {
    std::vector<std::string> attributes;
    attributes.reserve(domains.size());
    for (const Domain& domain : domains)
        attributes.push_back(inQuotes(domain.name) + ": " + domain.declaration);
    std::vector<std::string> used;
    const std::string partition = randomTemplate(dice, dice.below(3), used);
    const std::size_t inPartition = used.size();
    const std::string sort = randomTemplate(dice, 1 + dice.below(2), used);
    paths.push_back({entity, used, inPartition});
    std::string keys = fmt::format(
        R"("G1": {}, "G2": {})", partition,
        dice.oneIn(6)
            ? fmt::format(R"([{{"when": "state = 'on'", "template": {}}}, {{"template": "Z#{{c}}"}}])", sort)
            : sort);
    used = {"a"};
    if (entity > 0 && dice.oneIn(2))
        keys += R"(, "SK": )" + randomTemplate(dice, 2, used);
    else
        used = {"a", "b", "c"};
    paths.push_back({entity, used, 1});
    return fmt::format(
        R"({{"name": "{}", "id": "{{{}}}", "attributes": {{{}}}, "keys": {{{}}}, "when": {{{}}}}})",
        entityNames[entity], domains[entity].name, join(attributes, ", "), keys,
        dice.oneIn(4) ? R"("GSI": "state = 'on'")" : "");
}

std::string randomPattern(Dice& dice, std::size_t number, const KeyPath& path) {
    const std::size_t fixed = path.inPartition + dice.below(path.attributes.size() - path.inPartition + 1);
    std::vector<std::string> given;
    for (std::size_t i = 0; i < fixed; ++i)
        if (!dice.oneIn(10))
            addOnce(given, path.attributes[i]);
    if (dice.oneIn(5))
        addOnce(given, domains[dice.below(domains.size())].name);
    std::vector<std::string> returns{entityNames[path.entity]};
    if (dice.oneIn(5))
        addOnce(returns, dice.pick(entityNames));
    std::string text = fmt::format(R"({{"name": "p{}", "returns": {}, "given": {})", number,
                                   toJson(Value::strings(returns)), toJson(Value::strings(given)));
    if (fixed < path.attributes.size() && !dice.oneIn(3)) {
        text += R"(, "orderBy": )" + inQuotes(path.attributes[fixed]);
        text += R"(, "descending": )" + dice.pick({"true", "false"});
        text += R"(, "range": )" + dice.pick({"false", "true", R"("from")", R"("after")", R"("to")",
                                              R"("before")", R"("prefix")"});
    }
    if (dice.oneIn(3))
        text += R"(, "where": )" + inQuotes(dice.pick(conditions));
    if (dice.oneIn(6) && !contains(returns, "A"))
        text += R"(, "with": "A")";
    if (dice.oneIn(4))
        text += R"(, "limit": 2)";
    return text + (dice.oneIn(8) ? R"(, "scan": true})" : "}");
}

} // namespace

Model randomModel(Dice& dice) {
    std::vector<KeyPath> paths{
        {1, {"state", "day"}, 1}, {2, {"state", "a", "n", "at"}, 2}, {2, {"a", "at"}, 1}};
    std::vector<std::string> entities;
    entities.reserve(entityNames.size());
    for (std::size_t entity = 0; entity < entityNames.size(); ++entity)
        entities.push_back(randomEntity(dice, entity, paths));
    std::vector<std::string> patterns(12);
    for (std::size_t number = 0; number < patterns.size(); ++number)
        patterns[number] = randomPattern(dice, number, paths[dice.below(paths.size())]);
    const std::string extraIndex =
        dice.pick({R"("partitionKey": "state", "sortKey": "day")", R"("partitionKey": "SK", "sortKey": "PK")",
                   R"("partitionKey": ["state", "a"], "sortKey": [{"name": "n", "type": "N"}, "at"])",
                   R"("local": true, "sortKey": "at")"});
    const std::string layout = dice.pick({"nested", "flat", "own"});
    Model model = modelOf(fmt::format(
        R"("tables": [{{"name": "App", "partitionKey": "PK", "sortKey": "SK", "typeAttribute": {}, "indexes": [
            {{"name": "GSI", "partitionKey": "G1", "sortKey": "G2"}}, {{"name": "Extra", {}}}]}}], "entities": [{}],
            "links": [{{"name": "ab", "parent": "A", "child": "Ab"}}, {{"name": "b", "parent": "Ab", "child": "B", "layout": "{}"}}],
            "patterns": [{}])",
        dice.oneIn(5) ? "null" : R"("Type")", extraIndex, join(entities, ", "), layout,
        join(patterns, ", ")));
    for (Entity& entity : model.entities) {
        std::vector<Value> records(40, Value::map());
        for (Value& record : records)
            for (const Domain& domain : domains)
                record.add(domain.name, parseJson(dice.pick(domain.values)));
        entity.samples = RecordSet::of(records);
    }
    return model;
}

Value randomParameters(Dice& dice, const Meaning& meaning) {
    Value values = Value::map();
    for (const Attribute& parameter : meaning.parameters) {
        const Domain* domain = findNamed(domains, parameter.name == "since" ? "day" : parameter.name);
        Value value = parseJson(dice.pick((domain ? domain : findNamed(domains, meaning.orderBy))->values));
        if (parameter.name == "prefix" && value.is(Type::String))
            value = Value::string(charactersOf(value.bytes())[0] + (dice.oneIn(2) ? "" : "026-01"));
        values.add(parameter.name, value);
    }
    return values;
}

} // namespace keyloom::testing
