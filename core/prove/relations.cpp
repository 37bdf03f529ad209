#include "core/prove/relations.h"

#include "core/dynamo/semantics.h"

#include <algorithm>
#include <array>

namespace keyloom::prove {
namespace {

using namespace relation;

/// Rows are "a to b" and columns "b to c", both in the order of their bits.
constexpr std::array<std::array<Relations, count>, count> steps{{
    {before, before, before, before | extends, ordered, unrelated},
    {before | prefix, prefix, prefix, prefix | same | extends, after | prefix, unrelated},
    {before, prefix, same, extends, after, unrelated},
    {before, ordered, extends, extends, after, unrelated},
    {ordered, after, after, after | extends, after, unrelated},
    {unrelated, unrelated, unrelated, unrelated, unrelated, any},
}};

constexpr auto compositions = [] {
    std::array<std::array<Relations, any + 1>, any + 1> table{};
    for (std::size_t row = 0; row < count; ++row)
        for (std::size_t column = 0; column < count; ++column)
            table[1U << row][1U << column] = steps[row][column];
    // A set gives what its lowest member and its other members give.
    for (unsigned first = 1; first <= any; ++first)
        for (unsigned second = 1; second <= any; ++second) {
            if (const unsigned others = first & (first - 1))
                table[first][second] = table[others][second] | table[first - others][second];
            else if (const unsigned rest = second & (second - 1))
                table[first][second] = table[first][rest] | table[first][second - rest];
        }
    return table;
}();

} // namespace

Relations mirrored(Relations relations) {
    return static_cast<Relations>((relations & (same | unrelated)) | (relations & before) << 4U |
                                  (relations & after) >> 4U | (relations & prefix) << 2U |
                                  (relations & extends) >> 2U);
}

Relations composed(Relations first, Relations second) {
    return compositions[first][second];
}

Relations relationOf(std::string_view left, std::string_view right) {
    const std::size_t shared = std::min(left.size(), right.size());
    if (const int order = left.compare(0, shared, right, 0, shared))
        return order < 0 ? before : after;
    return left.size() == right.size() ? same : left.size() < right.size() ? prefix : extends;
}

Relations relationOf(ValueView left, ValueView right) {
    if (left.type() != right.type())
        return unrelated;
    if (left.is(Type::String) || left.is(Type::Binary))
        return relationOf(left.bytes(), right.bytes());
    if (!left.is(Type::Number))
        return equalValues(left, right) ? same : unrelated;
    const auto order = compareValues(left, right);
    return order < 0 ? before : order > 0 ? after : same;
}

Relations relationsOfTypes(Type left, Type right) {
    if (left == Type::Absent || right == Type::Absent) {
        const Type known = left == Type::Absent ? right : left;
        return known == Type::Absent ? any : relationsOfTypes(known, known) | unrelated;
    }
    if (left != right)
        return unrelated;
    if (left == Type::String || left == Type::Binary)
        return ordered;
    return left == Type::Number ? diverges | same : same | unrelated;
}

} // namespace keyloom::prove
