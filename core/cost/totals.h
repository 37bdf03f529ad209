#pragma once

#include <algorithm>
#include <functional>

namespace keyloom::cost {

/// A model may state any number. This keeps every product of them finite, and none negative.
inline double bounded(double stated) {
    return std::clamp(stated, 0.0, 1e18);
}

/// `figureOf` is a member of the list's elements, or a function of one.
template <class List, class FigureOf>
double sumOf(const List& list, FigureOf figureOf) {
    double total = 0;
    for (const auto& each : list)
        total += std::invoke(figureOf, each);
    return total;
}

} // namespace keyloom::cost
