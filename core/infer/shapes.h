#pragma once

#include "core/infer/survey.h"

#include <set>

namespace keyloom::infer {

/// One segment of a key.
struct Token {
    enum class Kind { End, Value, Constant, Stem };
    Kind kind = Kind::End;
    /// The constant, or the prefix of a value.
    std::string_view text;
    auto operator<=>(const Token&) const = default;
};

/// Items whose table keys are built alike.
struct Shape {
    /// The partition key's, then the sort key's.
    std::vector<std::vector<Token>> keys;
    Items items;
};

using AttributeNames = std::set<std::string_view>;
/// Those that any of the items has, other than the table's keys and the type.
AttributeNames attributeNamesOf(const Survey& survey, const Items& items);
/// From 0 to 1: the share of all their names that both have.
double likeness(const AttributeNames& first, const AttributeNames& second);

/// In order of first appearance. `oneType` says that the items are known to be of one kind.
std::vector<Shape> shapesOf(const Survey& survey, const Items& items, bool oneType);

} // namespace keyloom::infer
