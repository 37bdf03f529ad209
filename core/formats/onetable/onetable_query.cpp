#include "core/formats/onetable/onetable_parts.h"

#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/number.h"
#include "core/formats/scalar_text.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace keyloom::onetable {
namespace {

using Kind = Condition::Kind;

/// Saved queries hold most values as text.
Operand constantOf(ValueView value, std::string_view type) {
    if (type == "number" && Number::parse(value.bytes()))
        return Operand::constant({Type::Number, value.bytes()});
    return Operand::constant(type == "boolean" ? ValueView::boolean(value.bytes() == "true") : value);
}

/// None if the operation is unknown, or lacks its values.
std::optional<Condition> testOf(const std::string& attribute, std::string_view operation, ValueView value,
                                std::string_view type) {
    static const std::vector<Named<Kind>> operations{
        {"equal", Kind::Equal},          {"not equal", Kind::NotEqual},
        {"less than", Kind::Less},       {"less than or equal", Kind::LessOrEqual},
        {"greater than", Kind::Greater}, {"greater than or equal", Kind::GreaterOrEqual},
        {"between", Kind::Between},      {"begins with", Kind::BeginsWith},
        {"existing", Kind::Exists},      {"not existing", Kind::NotExists},
        {"contains", Kind::Contains},    {"does not contain", Kind::Not}};
    const auto* found = findNamed(operations, toLower(operation));
    if (!found)
        return std::nullopt;
    Condition test{found->content == Kind::Not ? Kind::Contains : found->content,
                   {Operand::attribute(attribute)}};
    if (test.kind == Kind::Exists || test.kind == Kind::NotExists)
        return test;
    const Value values = value.is(Type::List) ? Value(value) : Value::list({value});
    for (const ValueView each : values.elements())
        if (each && !isContainer(each.type()))
            test.operands.push_back(constantOf(each, type));
    if (test.operands.size() != (test.kind == Kind::Between ? 3U : 2U))
        return std::nullopt;
    return found->content == Kind::Not ? Condition{Kind::Not, {}, {test}} : test;
}

/// Each filter joins those before it, and AND binds first, as in the expression that they are strung into.
std::optional<Condition> filterOf(ValueView filters) {
    Condition any{Kind::Or, {}, {Condition()}};
    for (const ValueView filter : filters.elements()) {
        const auto test = testOf(scalarText(filter["field"]), filter["operation"].bytes(), filter["value"],
                                 toLower(filter["type"].bytes()));
        if (!test)
            return std::nullopt;
        if (toLower(filter["combine"].bytes()) == "or" && !any.parts.back().isEmpty())
            any.parts.emplace_back();
        any.parts.back().parts.push_back(*test);
    }
    return any.parts.size() == 1 ? any.parts[0] : any;
}

/// Its equalities become parameters, with the saved values as the example.
void askForEntity(const Condition& filter, Pattern& pattern) {
    Condition rest;
    Value example = Value::map();
    for (const Condition& part : conjunctsOf(filter)) {
        if (part.kind == Kind::Equal && !example[part.operands[0].path.attribute])
            example.add(part.operands[0].path.attribute, part.operands[1].value);
        else
            rest.parts.push_back(part);
    }
    for (const Field& field : example.fields())
        (pattern.given ? *pattern.given : pattern.given.emplace()).emplace_back(field.name);
    pattern.where = toText(rest);
    if (pattern.given)
        pattern.example = example;
}

std::optional<Condition> keyConditionOf(ValueView query, const Table& table, const Index* index) {
    const auto typeOf = [](const KeyAttribute& key) {
        return key.type == Type::Number ? "number" : "string";
    };
    const KeyAttribute& partitionKey = index ? index->partitionKey[0] : table.partitionKey;
    const auto sortKey = !index                   ? table.sortKey
                         : index->sortKey.empty() ? std::nullopt
                                                  : std::optional(index->sortKey[0]);
    auto partition = testOf(partitionKey.name, "equal", query["hash"], typeOf(partitionKey));
    if (!partition || query["sort"].bytes().empty() || !sortKey)
        return partition;
    const auto sort = testOf(sortKey->name, query["operation"].bytes(), query["sort"], typeOf(*sortKey));
    return sort ? std::optional(Condition{Kind::And, {}, {*partition, *sort}}) : std::nullopt;
}

} // namespace

std::optional<Pattern> readQuery(const std::string& name, ValueView query, const std::string& index,
                                 const Model& model) {
    const std::optional<Condition> filter = filterOf(query["filters"]);
    const Index* onIndex = findNamed(model.tables[0].indexes, index);
    if (!filter || (!index.empty() && !onIndex))
        return std::nullopt;
    Pattern pattern{.name = name};
    if (const std::string_view limit = query["limit"].bytes(); isPlainInteger(limit) && limit.size() < 10)
        pattern.limit = std::stoll(std::string(limit));
    const std::string_view type = query["type"].bytes();
    if (type == "Entity") {
        pattern.returns = {query["model"].text()};
        askForEntity(*filter, pattern);
        return findNamed(model.entities, pattern.returns[0]) ? std::optional(pattern) : std::nullopt;
    }
    pattern.index = index;
    pattern.filter = toText(*filter);
    pattern.scan = type == "Scan";
    if (pattern.scan)
        return pattern;
    const std::optional<Condition> keyCondition = keyConditionOf(query, model.tables[0], onIndex);
    if (!keyCondition)
        return std::nullopt;
    pattern.keyCondition = toText(*keyCondition);
    return pattern;
}

} // namespace keyloom::onetable
