#pragma once

#include "core/cost/bill.h"

#include <array>

// Two designs side by side. Patterns are paired by name.
namespace keyloom::cost {

struct ComparedLine {
    std::string name;
    /// Absent for a design that lacks the pattern.
    std::array<std::optional<double>, 2> monthlyUsd;
    /// For a pattern: its calls and their units.
    std::array<std::string, 2> arithmetic;

    /// What the second design adds.
    double difference() const { return monthlyUsd[1].value_or(0) - monthlyUsd[0].value_or(0); }
};

/// Both bills, as one pattern's monthly rate varies and all else stays.
struct BreakEven {
    std::string pattern;
    /// The first design's, or the second's if only that has the pattern.
    double currentRate = 0;
    std::array<double, 2> usdWithoutCalls{};
    std::array<double, 2> usdPerCall{};

    double usdAt(std::size_t design, double rate) const {
        return usdWithoutCalls[design] + usdPerCall[design] * rate;
    }
    /// Where the bills are equal, if they cross.
    std::optional<double> rate() const;
};

struct Comparison {
    /// Never alike.
    std::array<std::string, 2> names;
    std::array<double, 2> monthlyUsd{};
    /// The patterns that cost something in either design; then storage, any unused capacity, and the total.
    std::vector<ComparedLine> lines;
    /// One for each pattern. Those that cross come first, nearest to their current rate first.
    std::vector<BreakEven> breakEvens;
    /// The patterns whose rates differ, or that only one design has: with any, the workloads are not alike.
    std::vector<std::string> unlike;

    /// Which is cheaper, and by how much.
    std::string verdict() const;
    /// Which is cheaper at which rates.
    std::string verdict(const BreakEven& breakEven) const;
};

Comparison compareBills(const Bill& first, const Bill& second, std::array<std::string, 2> names);

} // namespace keyloom::cost
