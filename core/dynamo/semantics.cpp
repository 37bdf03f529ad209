#include "core/dynamo/semantics.h"

#include "core/dynamo/limits.h"
#include "core/dynamo/number.h"

#include <unordered_set>

namespace keyloom {
namespace {

Number numberOf(ValueView value) {
    return Number::parse(value.bytes()).value_or(Number());
}

/// Such numbers compare by length and then as text, with no parsing.
bool isCount(ValueView number) {
    return !number.bytes().starts_with('-') && isPlainInteger(number.bytes());
}

bool holds(ValueView set, ValueView wanted) {
    for (const ValueView member : set.elements())
        if (equalValues(member, wanted))
            return true;
    return false;
}

std::string_view setFault(ValueView set) {
    std::unordered_set<std::string_view> seen;
    for (const ValueView member : set.elements())
        if (!seen.insert(member.bytes()).second)
            return "repeats a member, which a set can't";
    return seen.empty() ? "is an empty set, which DynamoDB can't store; leave it out" : "";
}

Value storedForm(ValueView value, int depth, std::string_view& fault) {
    if (value.is(Type::Number)) {
        const auto number = Number::parse(value.bytes());
        fault = number ? number->fault() : "is not a number";
        return fault.empty() ? Value(Type::Number, number->text()) : Value();
    }
    if (!isContainer(value.type()))
        return Value(value);
    if (depth >= limits::nesting && !isSet(value.type()) && !value.bytes().empty()) {
        fault = "is nested deeper than DynamoDB's 32 levels";
        return {};
    }
    Value result(value.type(), {});
    for (const ValueView member : PackedRange<ValueView>(value.bytes())) {
        result.add(storedForm(member, depth + 1, fault));
        if (!fault.empty())
            return {};
    }
    if (isSet(value.type()))
        fault = setFault(result);
    return fault.empty() ? result : Value();
}

} // namespace

std::partial_ordering compareValues(ValueView left, ValueView right) {
    if (left.type() != right.type())
        return std::partial_ordering::unordered;
    if (left.is(Type::Number) && isCount(left) && isCount(right))
        return std::pair(left.bytes().size(), left.bytes()) <=>
               std::pair(right.bytes().size(), right.bytes());
    if (left.is(Type::Number))
        return numberOf(left) <=> numberOf(right);
    if (left.is(Type::String) || left.is(Type::Binary))
        return left.bytes() <=> right.bytes();
    return std::partial_ordering::unordered;
}

bool equalValues(ValueView left, ValueView right) {
    if (left.type() != right.type() || !left)
        return false;
    if (left.bytes() == right.bytes())
        return true;
    if (left.is(Type::Number))
        return numberOf(left) == numberOf(right);
    if (!isContainer(left.type()) || left.count() != right.count())
        return false;
    for (const Field& field : left.fields())
        if (!equalValues(field.value, right[field.name]))
            return false;
    auto other = right.elements().begin();
    for (const ValueView member : left.elements()) {
        if (isSet(left.type()) ? !holds(right, member) : !equalValues(member, *other))
            return false;
        ++other;
    }
    return true;
}

std::string sortKeyOf(ValueView key) {
    return key.is(Type::Number) ? numberOf(key).sortKey() : key.text();
}

std::size_t nestedSize(ValueView value) {
    if (value.is(Type::Null) || value.is(Type::Bool))
        return 1;
    if (value.is(Type::Number))
        return value.bytes().size() == 1 ? (value.bytes() == "0" ? 1 : 2) : numberOf(value).storedSize();
    if (!isContainer(value.type()))
        return value.bytes().size();
    std::size_t size = isSet(value.type()) ? 0 : 3 + value.count();
    for (const ValueView member : PackedRange<ValueView>(value.bytes()))
        size += storedSize(member);
    return size;
}

std::size_t itemSize(ValueView item) {
    std::size_t size = 0;
    for (const Field& field : item.fields())
        size += field.name.size() + storedSize(field.value);
    return size;
}

Value storedForm(ValueView value, std::string_view& fault) {
    fault = {};
    return storedForm(value, 0, fault);
}

} // namespace keyloom
