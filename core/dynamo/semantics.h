#pragma once

#include "core/dynamo/value.h"

#include <compare>

// How DynamoDB compares, measures and stores values.
namespace keyloom {

/// Unordered unless both are strings, both numbers or both binary.
std::partial_ordering compareValues(ValueView left, ValueView right);
/// Numbers by value; maps and sets in any order. An absent value equals nothing.
bool equalValues(ValueView left, ValueView right);
/// Bytes that order as key values of one type do.
std::string sortKeyOf(ValueView key);

std::size_t nestedSize(ValueView value);
inline std::size_t storedSize(ValueView value) {
    return value.is(Type::String) ? value.bytes().size() : nestedSize(value);
}
/// Of a whole item, given as a map.
std::size_t itemSize(ValueView item);

/// The value as DynamoDB would return it, with its numbers normalised. If DynamoDB would reject it, the
/// result is absent and `fault` says why, in words that follow the attribute's name.
Value storedForm(ValueView value, std::string_view& fault);

} // namespace keyloom
