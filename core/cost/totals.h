#pragma once

#include <functional>

namespace keyloom::cost {

/// `figureOf` is a member of the list's elements, or a function of one.
template <class List, class FigureOf>
double sumOf(const List& list, FigureOf figureOf) {
    double total = 0;
    for (const auto& each : list)
        total += std::invoke(figureOf, each);
    return total;
}

} // namespace keyloom::cost
