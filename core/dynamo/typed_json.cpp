#include "core/dynamo/typed_json.h"

#include "core/dynamo/json.h"
#include "core/dynamo/number.h"
#include "core/dynamo/semantics.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace keyloom {
namespace {

using Conversion = Value (*)(ValueView);

Value convertMembers(ValueView container, Conversion convert) {
    Value result(container.type(), {});
    for (const Field& field : container.fields())
        result.add(field.name, convert(field.value));
    for (const ValueView element : container.elements())
        result.add(convert(element));
    return result;
}

Field tagged(ValueView json) {
    return json.is(Type::Map) && json.count() == 1 ? *json.fields().begin() : Field();
}

/// Absent if `body` is not what DynamoDB JSON puts under that tag.
Value readBody(Type type, ValueView body, Conversion readMember) {
    if (isSet(type) && body.is(Type::List)) {
        Value set(type, {});
        for (const ValueView element : body.elements()) {
            const Value member = readMember(Value::map({{tagOf(memberType(type)), element}}));
            if (!member.is(memberType(type)))
                return {};
            set.add(member);
        }
        return set;
    }
    if (type == Type::Null)
        return body.isTrue() ? Value::null() : Value();
    if (type == Type::Number && body.is(Type::String))
        return Value::number(body.bytes());
    if (type == Type::Binary && body.is(Type::String)) {
        const auto bytes = fromBase64(body.bytes());
        return bytes ? Value(Type::Binary, *bytes) : Value();
    }
    if (type != body.type() || type == Type::Number)
        return {};
    return isContainer(type) ? convertMembers(body, readMember) : Value(body);
}

Value readStrictly(ValueView json) {
    const Field field = tagged(json);
    Value value = readBody(typeOfTag(field.name), field.value, readStrictly);
    if (!value)
        throw Error(excerpt(json) + R"( is not a DynamoDB value such as {"S": "text"}.)");
    return value;
}

Value readLooseNumber(ValueView body) {
    const auto number = Number::parse(trimmed(body.bytes()));
    return number && number->fault().empty() ? Value::number(number->text()) : Value::string(body.bytes());
}

} // namespace

void appendTypedJson(ByteBuffer& out, ValueView value) {
    if (!value.is(Type::String) && !value.is(Type::Number)) {
        appendJson(out, toTypedJson(value));
        return;
    }
    out += value.is(Type::String) ? R"({"S":)" : R"({"N":)";
    appendJsonString(out, value.bytes());
    out += '}';
}

Value toTypedJson(ValueView value) {
    const auto asText = [](ValueView scalar) { return Value::string(toDisplayText(scalar)); };
    Value body;
    if (isSet(value.type()))
        body = convertMembers({Type::List, value.bytes()}, asText);
    else if (isContainer(value.type()))
        body = convertMembers(value, toTypedJson);
    else if (value.is(Type::Null) || value.is(Type::Bool))
        body = Value::boolean(value.is(Type::Null) || value.isTrue());
    else
        body = asText(value);
    return Value::map({{tagOf(value.type()), body}});
}

Value toTypedItem(ValueView item) {
    return convertMembers(item, toTypedJson);
}

Value fromTypedJson(ValueView json) {
    std::string_view fault;
    Value value = storedForm(readStrictly(json), fault);
    if (!value)
        throw Error(excerpt(json) + ' ' + std::string(fault) + '.');
    return value;
}

Value fromLooseTypedJson(ValueView json) {
    const Field field = tagged(json);
    const Type type = typeOfTag(field.name);
    if (type == Type::Absent)
        return isContainer(json.type()) ? convertMembers(json, fromLooseTypedJson) : Value(json);
    if (type == Type::Number && (field.value.is(Type::String) || field.value.is(Type::Number)))
        return readLooseNumber(field.value);
    if (type == Type::Null)
        return Value::null();
    if (type == Type::Map) {
        // A map with one attribute that happens to be called "S" holds a tagged value; a doubled tag doesn't.
        const Field inner = tagged(field.value);
        const bool holdsTaggedValue = typeOfTag(tagged(inner.value).name) != Type::Absent;
        if (typeOfTag(inner.name) != Type::Absent && !holdsTaggedValue)
            return fromLooseTypedJson(field.value);
    }
    const Value value = readBody(type, field.value, fromLooseTypedJson);
    return value ? value : fromLooseTypedJson(field.value);
}

} // namespace keyloom
