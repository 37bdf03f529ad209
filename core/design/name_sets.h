#pragma once

#include "core/support/lists.h"
#include "core/writes/key_inputs.h"

// Short lists used as sets that keep their order.
namespace keyloom::design {

using Positions = std::vector<std::size_t>;

template <class List>
bool isWithin(const List& part, const List& whole) {
    return std::ranges::all_of(part, [&](const auto& item) { return contains(whole, item); });
}

template <class List>
bool isSameSet(const List& left, const List& right) {
    return left.size() == right.size() && isWithin(left, right);
}

template <class List>
List unionOf(List list, const List& more) {
    for (const auto& item : more)
        addOnce(list, item);
    return list;
}

template <class List, class Test>
List those(List list, Test test) {
    std::erase_if(list, [&](const auto& item) { return !test(item); });
    return list;
}

template <class List>
List commonTo(List list, const List& other) {
    return those(std::move(list), [&](const auto& item) { return contains(other, item); });
}

template <class List>
List without(List list, const List& other) {
    return those(std::move(list), [&](const auto& item) { return !contains(other, item); });
}

/// Merges `added` with each group that it overlaps. Groups stay sorted, and in order of their first.
inline void joinGroups(std::vector<Positions>& groups, Positions added) {
    std::erase_if(groups, [&](const Positions& group) {
        const bool overlaps = std::ranges::find_first_of(group, added) != group.end();
        if (overlaps)
            added = unionOf(std::move(added), group);
        return overlaps;
    });
    std::ranges::sort(added);
    groups.insert(std::ranges::upper_bound(groups, added), added);
}

} // namespace keyloom::design
