#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace keyloom {

template <class List, class Item>
bool contains(const List& list, const Item& item) {
    return std::find(std::begin(list), std::end(list), item) != std::end(list);
}

template <class Item, class Added>
void addOnce(std::vector<Item>& list, const Added& item) {
    if (!contains(list, item))
        list.emplace_back(item);
}

/// The first element whose `name` is the given one, or null.
template <class List>
auto* findNamed(List& list, std::string_view name) {
    const auto found =
        std::find_if(list.begin(), list.end(), [&](const auto& item) { return item.name == name; });
    return found == list.end() ? nullptr : &*found;
}

template <class List>
std::optional<std::size_t> positionOf(const List& list, std::string_view name) {
    const auto* found = findNamed(list, name);
    return found ? std::optional(static_cast<std::size_t>(found - list.data())) : std::nullopt;
}

template <class List>
std::vector<std::string> namesOf(const List& list) {
    std::vector<std::string> names;
    names.reserve(list.size());
    for (const auto& item : list)
        names.emplace_back(item.name);
    return names;
}

} // namespace keyloom
