#include "core/layers/specs.h"

#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/number.h"
#include "core/keys/attribute_values.h"
#include "core/model/model_fields.h"
#include "core/plan/meaning.h"
#include "core/query/reserved_words.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QString>

#include <array>

namespace keyloom::layers {
namespace {

using Kind = Condition::Kind;
using TypeKind = TypeRef::Kind;

bool fitsDouble(const Value& bound) {
    return bound.is(Type::Number) && isPlainInteger(bound.bytes()) && bound.bytes().size() <= 15;
}

bool isClock(Generator generator) {
    return generator == Generator::NowSeconds || generator == Generator::NowMillis;
}

/// Generators give the time in one form; the attribute may hold it in another.
std::string generatorFor(const Attribute& attribute) {
    constexpr std::array<std::string_view, 7> names{"",        "now",     "nowSeconds", "nowMillis",
                                                    "newUuid", "newUlid", "newKsuid"};
    const bool fitsFormat =
        attribute.format ==
        (attribute.generate == Generator::NowSeconds ? TimeFormat::EpochSeconds : TimeFormat::EpochMillis);
    const bool givesText =
        attribute.generate == Generator::Now ||
        (isClock(attribute.generate) && attribute.type == AttributeType::Timestamp && !fitsFormat);
    if (!givesText) {
        const bool isSpelled = isClock(attribute.generate) && attribute.type == AttributeType::String;
        return std::string(names[static_cast<std::size_t>(attribute.generate)]) + (isSpelled ? "Text" : "");
    }
    if (attribute.type == AttributeType::Date)
        return "today";
    const bool hasMillis =
        attribute.format == TimeFormat::Millis || attribute.format == TimeFormat::EpochMillis;
    return hasMillis ? "now" : "nowToTheSecond";
}

/// A scalar as DynamoDB's API has it.
Expr typed(ValueView value) {
    const Expr content = value.is(Type::Number)
                             ? Expr::string(value.bytes())
                             : Expr::of(value.is(Type::Null) ? ValueView::boolean(true) : value);
    return Expr::map().add(std::string(tagOf(value.type())), content);
}

Expr operation(std::string spelling, std::vector<Expr> parts) {
    return parts.size() == 1 ? parts[0]
                             : Expr{Expr::Kind::Operator, std::move(spelling), {}, std::move(parts)};
}

Expr negation(Expr part) {
    return {Expr::Kind::Not, {}, {}, {std::move(part)}};
}

Expr ordering(const Expr& left, std::string spelling, const Expr& right) {
    return operation(std::move(spelling), {Expr::call("compare", {left, right}), Expr::number(0)});
}

Expr operandOf(const Operand& operand) {
    if (!operand.readsItem())
        return typed(operand.value);
    Expr value = Expr::call("record", {Expr::string(operand.path.attribute)});
    if (!operand.path.steps.empty())
        value = Expr::call("valueAt", {value});
    for (const auto& step : operand.path.steps) {
        const auto* name = std::get_if<std::string>(&step);
        value.parts.push_back(name ? Expr::string(*name)
                                   : Expr::number(static_cast<std::int64_t>(std::get<std::size_t>(step))));
    }
    return operand.kind == Operand::Kind::Size ? Expr::call("sizeOf", {value}) : value;
}

/// As in a RecordCondition, constants take the form in which the attributes beside them compare.
std::vector<Expr> operandsOf(Condition clause, const std::vector<Attribute>& attributes) {
    for (const std::string& name : attributesOf(clause)) {
        const Attribute* attribute = findNamed(attributes, name);
        if (!attribute || clause.kind == Kind::HasType ||
            (attribute->type == AttributeType::Timestamp && clause.kind > Kind::HasType))
            continue;
        for (Operand& operand : clause.operands)
            if (!operand.readsItem())
                operand.value = comparableForm(*attribute, operand.value);
    }
    std::vector<Expr> operands;
    std::ranges::transform(clause.operands, std::back_inserter(operands), operandOf);
    return operands;
}

Expr clauseOf(Kind kind, const std::vector<Expr>& operands) {
    switch (kind) {
    case Kind::Equal:
        return Expr::call("equals", operands);
    case Kind::NotEqual:
        return negation(Expr::call("equals", operands));
    case Kind::Between:
        return operation(
            "and", {ordering(operands[0], ">=", operands[1]), ordering(operands[0], "<=", operands[2])});
    case Kind::In: {
        std::vector<Expr> choices;
        for (const Expr& choice : std::span(operands).subspan(1))
            choices.push_back(Expr::call("equals", {operands[0], choice}));
        return operation("or", choices);
    }
    case Kind::Exists:
        return Expr::call("isThere", operands);
    case Kind::NotExists:
        return negation(Expr::call("isThere", operands));
    case Kind::HasType:
        return Expr::call("hasType", operands);
    case Kind::BeginsWith:
        return Expr::call("beginsWith", operands);
    case Kind::Contains:
        return Expr::call("contains", operands);
    default:
        return ordering(operands[0], comparatorOf(kind), operands[1]);
    }
}

Expr truthOf(const Condition& condition, const std::vector<Attribute>& attributes) {
    if (!condition.operands.empty())
        return clauseOf(condition.kind, operandsOf(condition, attributes));
    std::vector<Expr> parts;
    for (const Condition& part : condition.parts)
        if (!part.isEmpty())
            parts.push_back(truthOf(part, attributes));
    if (condition.kind == Kind::Not)
        return negation(parts[0]);
    return operation(condition.kind == Kind::And ? "and" : "or", parts);
}

} // namespace

std::string comparatorOf(Kind kind) {
    constexpr std::array<std::string_view, 6> spellings{"=", "<>", "<", "<=", ">", ">="};
    return std::string(spellings[static_cast<std::size_t>(kind) - static_cast<std::size_t>(Kind::Equal)]);
}

TypeRef typeOf(const Attribute& attribute) {
    const auto isString = [](const Value& value) { return value.is(Type::String); };
    if (attribute.type == AttributeType::String && !attribute.ignoreCase && !attribute.values.empty() &&
        std::ranges::all_of(attribute.values, isString)) {
        std::vector<TypeRef> choices;
        choices.reserve(attribute.values.size());
        for (const Value& value : attribute.values)
            choices.push_back(TypeRef::literal(value.text()));
        return TypeRef::anyOf(choices);
    }
    if (attribute.type == AttributeType::Timestamp && attribute.format >= TimeFormat::EpochSeconds)
        return TypeRef::anyOf({{TypeKind::String}, {TypeKind::SafeInteger}});
    if (attribute.type == AttributeType::Integer) {
        const bool isSmall =
            isClock(attribute.generate) || (fitsDouble(attribute.min) && fitsDouble(attribute.max));
        return {isSmall ? TypeKind::SafeInteger : TypeKind::Integer};
    }
    // By Type.
    static const std::array<TypeRef, 11> types{{{TypeKind::Any},
                                                {TypeKind::Null},
                                                {TypeKind::Boolean},
                                                {TypeKind::Number},
                                                {TypeKind::String},
                                                {TypeKind::Binary},
                                                TypeRef::listOf({TypeKind::Any}),
                                                {TypeKind::Map},
                                                {TypeKind::Set, {}, {{TypeKind::String}}},
                                                {TypeKind::Set, {}, {{TypeKind::Number}}},
                                                {TypeKind::Set, {}, {{TypeKind::Binary}}}}};
    return types[static_cast<std::size_t>(storedType(attribute.type))];
}

Member memberOf(const Attribute& attribute) {
    const TypeRef type = typeOf(attribute);
    return {attribute.name, attribute.optional ? TypeRef::anyOf({type, {TypeKind::Null}}) : type,
            attribute.optional, attribute.description};
}

Expr ruleOf(Context& context, const Attribute& attribute) {
    context.layer.features.insert(spellingOf(attribute.type));
    Expr rule =
        Expr::spec().addText("type", spellingOf(attribute.type)).addFlag("optional", attribute.optional);
    Expr values = Expr::list();
    for (const Value& value : attribute.values)
        values.parts.push_back(Expr::of(value));
    rule.addText("presentWith", attribute.presentWith).addAny("values", values);
    if (attribute.min)
        rule.add("min", Expr::of(attribute.min));
    if (attribute.max)
        rule.add("max", Expr::of(attribute.max));
    if (attribute.maxLength)
        rule.add("maxLength", Expr::number(std::min<std::int64_t>(*attribute.maxLength, 1'000'000)));
    if (attribute.type == AttributeType::Timestamp)
        rule.addText("format", spellingOf(attribute.format));
    rule.addFlag("freeText", attribute.freeText).addFlag("ignoreCase", attribute.ignoreCase);
    if (!attribute.computed.empty()) {
        context.layer.features.insert("computed");
        rule.add("template", templateText(context, Template::parse(attribute.computed)));
    } else if (attribute.defaultValue) {
        rule.add("default", Expr::of(attribute.defaultValue));
    } else if (attribute.generate != Generator::None) {
        rule.add("generate", Expr::lambda(Expr::call(generatorFor(attribute))));
    }
    return rule;
}

Expr rulesOf(Context& context, const std::vector<Attribute>& attributes) {
    Expr rules = Expr::map();
    for (const Attribute& attribute : attributes)
        rules.add(attribute.name, ruleOf(context, attribute));
    return rules;
}

Expr templateText(Context& context, const Template& text) {
    for (const Template::Part& part : text.parts())
        for (const Filter& filter : part.filters)
            context.layer.features.insert({"filters", filterNames()[static_cast<std::size_t>(filter.kind)]});
    return Expr::string(text.text());
}

Expr expressionOf(Context& context, const Condition& condition) {
    Expr names = Expr::map();
    Expr values = Expr::map();
    std::map<std::string, std::string> placeholders;
    const auto spellName = [&](const std::string& name) {
        if (isPlainName(name) && !name.starts_with('_') && !isReservedWord(name))
            return name;
        if (!placeholders.contains(name))
            placeholders[name] = unusedName('#' + (isPlainName(name) ? name : "name"), names.labels);
        names.add(placeholders[name], Expr::string(name));
        return placeholders[name];
    };
    const auto spellValue = [&](const Operand& operand) {
        const bool isText = operand.kind != Operand::Kind::Constant || operand.value.is(Type::String);
        const Template text = operand.kind == Operand::Kind::Constant
                                  ? Template::literal(operand.value.bytes())
                                  : templateOf(operand);
        const std::string hint = text.isBareHole() ? text.parts()[0].text : text.text();
        std::string placeholder = unusedName(':' + (isPlainName(hint) ? hint : "value"), values.labels);
        if (operand.kind == Operand::Kind::Parameter && text.isBareHole())
            values.add(placeholder, Expr::spec().addText("parameter", hint));
        else
            values.add(placeholder, isText ? templateText(context, text) : typed(operand.value));
        return placeholder;
    };
    const std::string text = toText(condition, {spellName, spellValue});
    return Expr::spec().addText("text", text).addAny("names", names).addAny("values", values);
}

Expr testOf(const Condition& condition, const std::vector<Attribute>& attributes) {
    return Expr::lambda(truthOf(condition, attributes), "record");
}

Expr caseRuns(std::string (*mapping)(std::string_view)) {
    // No later character has a case.
    constexpr char32_t end = 0x20000;
    std::u32string characters;
    for (char32_t character = U'A'; character < end; ++character)
        if (!QChar::isSurrogate(character))
            characters += character;
    const std::u32string mapped =
        QString::fromStdString(mapping(QString::fromStdU32String(characters).toStdString())).toStdU32String();
    std::vector<std::array<std::int64_t, 4>> runs;
    for (std::size_t at = 0; at < characters.size(); ++at) {
        const std::int64_t code = characters[at];
        const std::int64_t distance = std::int64_t{mapped[at]} - code;
        if (distance == 0)
            continue;
        if (!runs.empty() && runs.back()[3] == distance) {
            auto& [first, last, step, unused] = runs.back();
            if (first == last || code - last == step) {
                step = code - std::exchange(last, code);
                continue;
            }
        }
        runs.push_back({code, code, 1, distance});
    }
    Expr list = Expr::list();
    for (const auto& run : runs)
        list.parts.push_back(Expr::list(
            {Expr::number(run[0]), Expr::number(run[1]), Expr::number(run[2]), Expr::number(run[3])}));
    return list;
}

} // namespace keyloom::layers
