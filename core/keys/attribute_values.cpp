#include "core/keys/attribute_values.h"

#include "core/dynamo/json.h"
#include "core/dynamo/number.h"
#include "core/dynamo/semantics.h"
#include "core/keys/ids.h"
#include "core/keys/timestamps.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace keyloom {
namespace {

struct TypeFacts {
    Type stored;
    std::string_view wanted;
};

/// By AttributeType.
constexpr std::array<TypeFacts, 16> typeFacts{{{Type::String, "a string"},
                                               {Type::Number, "a whole number"},
                                               {Type::Number, "a number"},
                                               {Type::Bool, "true or false"},
                                               {Type::Binary, "base64 text"},
                                               {Type::String, "a date such as 2026-03-31"},
                                               {Type::String, "a timestamp such as 2026-03-31T09:15:00Z"},
                                               {Type::String, "a UUID of 36 characters"},
                                               {Type::String, "a ULID of 26 capitals and digits"},
                                               {Type::String, "a KSUID of 27 letters and digits"},
                                               {Type::List, "a list"},
                                               {Type::Map, "an object"},
                                               {Type::StringSet, "a list of strings"},
                                               {Type::NumberSet, "a list of numbers"},
                                               {Type::BinarySet, "a list of base64 texts"},
                                               {Type::Absent, "any value"}}};

/// From the plain JSON that stands for it. Absent if it doesn't.
Value asBinaryOrSet(Type type, ValueView value) {
    if (value.is(type))
        return Value(value);
    if (type == Type::Binary && value.is(Type::String)) {
        const auto bytes = fromBase64(value.bytes());
        return bytes ? Value(Type::Binary, *bytes) : Value();
    }
    if (!isSet(type) || !value.is(Type::List))
        return {};
    Value set(type, {});
    for (const ValueView element : value.elements()) {
        const Value member = asBinaryOrSet(memberType(type), element);
        if (!member)
            return {};
        set.add(member);
    }
    return set;
}

bool fitsType(const Attribute& attribute, ValueView value) {
    if (attribute.type == AttributeType::Timestamp)
        return instantOf(value, attribute.format).has_value();
    if (!value.is(storedType(attribute.type)))
        return attribute.type == AttributeType::Any;
    switch (attribute.type) {
    case AttributeType::Integer:
        return isPlainInteger(value.bytes()) || Number::parse(value.bytes())->isInteger();
    case AttributeType::Date:
        return isDate(value.bytes());
    case AttributeType::Uuid:
        return isUuid(value.bytes());
    case AttributeType::Ulid:
        return isUlid(value.bytes());
    case AttributeType::Ksuid:
        return isKsuid(value.bytes());
    default:
        return true;
    }
}

bool foldsForComparing(const Attribute& attribute) {
    return attribute.ignoreCase || attribute.type == AttributeType::Timestamp ||
           attribute.type == AttributeType::Uuid;
}

std::partial_ordering compareIn(const Attribute& attribute, ValueView left, ValueView right) {
    if (foldsForComparing(attribute))
        return compareValues(comparableForm(attribute, left), comparableForm(attribute, right));
    return compareValues(left, right);
}

bool isListed(const Attribute& attribute, ValueView value) {
    return contains(attribute.values, value) ||
           std::ranges::any_of(attribute.values, [&](const Value& listed) {
               return equalValues(comparableForm(attribute, listed), comparableForm(attribute, value));
           });
}

std::size_t lengthOf(ValueView value) {
    if (value.is(Type::String))
        return characterCount(value.bytes());
    return value.is(Type::Binary) ? value.bytes().size() : value.count();
}

std::string domainFault(const Attribute& attribute, ValueView value) {
    if (!attribute.values.empty() && !isListed(attribute, value)) {
        std::vector<std::string> listed;
        std::ranges::transform(attribute.values, std::back_inserter(listed), toDisplayText);
        return fmt::format("is {}, but must be {}", excerpt(value),
                           shortened(listInWords(listed, "or"), 120));
    }
    if (attribute.min && compareIn(attribute, value, attribute.min) < 0)
        return fmt::format("is {}, below its minimum of {}", excerpt(value), excerpt(attribute.min));
    if (attribute.max && compareIn(attribute, value, attribute.max) > 0)
        return fmt::format("is {}, above its maximum of {}", excerpt(value), excerpt(attribute.max));
    if (attribute.maxLength && std::cmp_greater(lengthOf(value), *attribute.maxLength))
        return fmt::format("has length {}, above its limit of {}", lengthOf(value), *attribute.maxLength);
    return {};
}

Value jsonOrText(std::string_view text) {
    try {
        return parseJson(text);
    } catch (const Error&) {
        return Value::string(text);
    }
}

} // namespace

Type storedType(AttributeType type) {
    return typeFacts[static_cast<std::size_t>(type)].stored;
}

std::string admitValue(const Attribute& attribute, ValueView value, Value& converted) {
    ValueView stored = value;
    const Type wanted = storedType(attribute.type);
    if (wanted == Type::Binary || isSet(wanted))
        stored = converted = asBinaryOrSet(wanted, value);
    if (isContainer(stored.type()) || (stored.is(Type::Number) && !isPlainInteger(stored.bytes()))) {
        std::string_view fault;
        Value normal = storedForm(stored, fault);
        if (!normal)
            return std::string(fault);
        if (normal != stored)
            stored = converted = std::move(normal);
    }
    if (!fitsType(attribute, stored))
        return fmt::format("is {}, but must be {}", excerpt(value),
                           typeFacts[static_cast<std::size_t>(attribute.type)].wanted);
    return domainFault(attribute, stored);
}

Value comparableForm(const Attribute& attribute, ValueView value) {
    if (attribute.type == AttributeType::Timestamp) {
        const auto instant = instantOf(value, attribute.format);
        if (!instant)
            return Value(value);
        // Finer digits go after the Z, where they still sort.
        return Value::string(formatTimestamp(instant->millis) +
                             (instant->nanos == 0 ? "" : fmt::format("{:06}", instant->nanos)));
    }
    return foldsForComparing(attribute) && value.is(Type::String) ? Value::string(toLower(value.bytes()))
                                                                  : Value(value);
}

Value valueFromText(const Attribute& attribute, std::string_view text) {
    const std::string_view word = trimmed(text);
    if (attribute.type == AttributeType::String)
        return text.empty() ? Value() : Value::string(text);
    if (word.empty())
        return {};
    const Type wanted = storedType(attribute.type);
    if (wanted == Type::Number || attribute.type == AttributeType::Timestamp)
        if (const auto number = Number::parse(word); number && number->fault().empty())
            return Value::number(number->text());
    if (wanted == Type::Bool && (toLower(word) == "true" || toLower(word) == "false"))
        return Value::boolean(toLower(word) == "true");
    if (wanted == Type::Absent)
        return jsonOrText(text);
    return isContainer(wanted) ? jsonOrText(word) : Value::string(word);
}

RecordCondition::RecordCondition(Condition condition, const std::vector<Attribute>& attributes)
    : m_condition(std::move(condition)) {
    normalise(m_condition, attributes);
}

void RecordCondition::normalise(Condition& condition, const std::vector<Attribute>& attributes) {
    for (Condition& part : condition.parts)
        normalise(part, attributes);
    for (const Operand& operand : condition.operands) {
        const Attribute* attribute =
            operand.kind == Operand::Kind::Path ? findNamed(attributes, operand.path.attribute) : nullptr;
        if (!attribute || !foldsForComparing(*attribute) || condition.kind == Condition::Kind::HasType)
            continue;
        if (!findNamed(m_folded, attribute->name))
            m_folded.push_back(*attribute);
        // Part of a timestamp, such as 2026-03-31T09:15, is text to match and not an instant.
        if (attribute->type == AttributeType::Timestamp &&
            (condition.kind == Condition::Kind::BeginsWith || condition.kind == Condition::Kind::Contains))
            continue;
        for (Operand& other : condition.operands)
            if (other.kind == Operand::Kind::Constant)
                other.value = comparableForm(*attribute, other.value);
    }
}

bool RecordCondition::holds(const AttributeLookup& record) const {
    if (m_folded.empty())
        return evaluate(m_condition, record);
    Value folded = Value::map();
    for (const Attribute& attribute : m_folded)
        folded.add(attribute.name, comparableForm(attribute, record(attribute.name)));
    return evaluate(m_condition,
                    [&](std::string_view name) { return folded[name] ? folded[name] : record(name); });
}

} // namespace keyloom
