#pragma once

#include "core/dynamo/value.h"

namespace keyloom::prove {

/// A set of the six ways in which one value can stand to another. Exactly one of them is true.
using Relations = std::uint8_t;

namespace relation {
/// A smaller number, or text that is smaller at the first byte where the two differ.
constexpr Relations before = 1;
/// The start of the other, and shorter.
constexpr Relations prefix = 2;
constexpr Relations same = 4;
constexpr Relations extends = 8;
constexpr Relations after = 16;
/// Of another type, or unequal and of a type that has no order.
constexpr Relations unrelated = 32;

constexpr std::size_t count = 6;
constexpr Relations less = before | prefix;
constexpr Relations greater = extends | after;
constexpr Relations diverges = before | after;
constexpr Relations ordered = less | same | greater;
constexpr Relations any = ordered | unrelated;
constexpr Relations differs = any & ~same;
} // namespace relation

/// From "a to b" to "b to a".
Relations mirrored(Relations relations);
/// What "a to b" and "b to c" leave possible for "a to c".
Relations composed(Relations first, Relations second);

Relations relationOf(std::string_view left, std::string_view right);
Relations relationOf(ValueView left, ValueView right);
/// What values of these types allow. Absent stands for any type.
Relations relationsOfTypes(Type left, Type right);

} // namespace keyloom::prove
