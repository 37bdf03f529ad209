#include "core/cost/comparison.h"

#include "core/support/lists.h"

#include <fmt/core.h>

#include <cmath>

namespace keyloom::cost {
namespace {

using Bills = std::array<const Bill*, 2>;

bool isSame(double left, double right) {
    return std::abs(left - right) <= 1e-9 * std::max(std::abs(left), std::abs(right));
}

BreakEven breakEvenOf(const Bills& bills, const std::string& name) {
    BreakEven result{name};
    for (const std::size_t design : {1, 0}) {
        result.usdWithoutCalls[design] = bills[design]->monthlyUsd;
        for (const PatternCost& pattern : bills[design]->patterns) {
            if (pattern.rateFrom != name)
                continue;
            result.currentRate = pattern.perMonth;
            result.usdWithoutCalls[design] -= pattern.monthlyUsd;
            result.usdPerCall[design] += pattern.usdPerCall;
        }
    }
    return result;
}

/// How many times the rate must grow or shrink for the other design to win.
double distanceOf(const BreakEven& breakEven) {
    const auto rate = breakEven.rate();
    return rate ? std::abs(std::log(*rate / std::max(breakEven.currentRate, 1.0))) : HUGE_VAL;
}

void addPattern(const Bills& bills, const std::string& name, Comparison& comparison) {
    ComparedLine line{name};
    std::array<double, 2> rates{};
    bool statesRate = false;
    for (const std::size_t design : {0, 1}) {
        if (const PatternCost* pattern = findNamed(bills[design]->patterns, name)) {
            line.monthlyUsd[design] = pattern->monthlyUsd;
            line.arithmetic[design] =
                fmt::format("{} × ({} + {}) = {}", figure(pattern->perMonth, "call"),
                            figure(pattern->readUnits, "read unit"),
                            figure(pattern->writeUnits, "write unit"), dollars(pattern->monthlyUsd));
            rates[design] = pattern->perMonth;
            statesRate = statesRate || pattern->rateFrom == name;
        }
    }
    if (rates[0] != rates[1])
        comparison.unlike.push_back(name);
    if (rates[0] > 0 || rates[1] > 0)
        comparison.lines.push_back(std::move(line));
    if (statesRate)
        comparison.breakEvens.push_back(breakEvenOf(bills, name));
}

} // namespace

std::optional<double> BreakEven::rate() const {
    if (isSame(usdPerCall[0], usdPerCall[1]) || isSame(usdWithoutCalls[0], usdWithoutCalls[1]))
        return std::nullopt;
    const double rate = (usdWithoutCalls[1] - usdWithoutCalls[0]) / (usdPerCall[0] - usdPerCall[1]);
    return rate > 0 ? std::optional(rate) : std::nullopt;
}

std::string Comparison::verdict() const {
    if (isSame(monthlyUsd[0], monthlyUsd[1]))
        return fmt::format("Both cost {} a month.", dollars(monthlyUsd[0]));
    const auto [least, most] = std::ranges::minmax(monthlyUsd);
    return fmt::format("{} is cheaper by {} a month, or {}.", names[monthlyUsd[0] == least ? 0 : 1],
                       dollars(most - least), percent((most - least) / most));
}

std::string Comparison::verdict(const BreakEven& breakEven) const {
    const std::size_t atFirst = breakEven.usdWithoutCalls[0] < breakEven.usdWithoutCalls[1] ? 0 : 1;
    if (const auto rate = breakEven.rate())
        return fmt::format(
            "They break even at {} {} calls a month (now {}). Below that {} is cheaper, and above it {}.",
            figure(std::round(*rate)), breakEven.pattern, figure(breakEven.currentRate), names[atFirst],
            names[1 - atFirst]);
    const double rate = std::max(breakEven.currentRate, 1e6);
    if (isSame(breakEven.usdAt(0, rate), breakEven.usdAt(1, rate)))
        return fmt::format("They cost the same at any rate of {}.", breakEven.pattern);
    return fmt::format("{} is cheaper at any rate of {}.",
                       names[breakEven.usdAt(0, rate) < breakEven.usdAt(1, rate) ? 0 : 1], breakEven.pattern);
}

Comparison compareBills(const Bill& first, const Bill& second, std::array<std::string, 2> names) {
    const Bills bills{&first, &second};
    if (names[0] == names[1])
        names[1] += " (other)";
    Comparison comparison{std::move(names), {first.monthlyUsd, second.monthlyUsd}};
    std::vector<std::string> patterns = namesOf(first.patterns);
    for (const PatternCost& pattern : second.patterns)
        addOnce(patterns, pattern.name);
    for (const std::string& name : patterns)
        addPattern(bills, name, comparison);
    std::ranges::stable_sort(comparison.breakEvens, {}, distanceOf);
    comparison.lines.push_back({"Storage", {first.storageUsd, second.storageUsd}});
    if (first.idleUsd > 0 || second.idleUsd > 0)
        comparison.lines.push_back({"Unused capacity", {first.idleUsd, second.idleUsd}});
    comparison.lines.push_back({"Total", {first.monthlyUsd, second.monthlyUsd}});
    return comparison;
}

} // namespace keyloom::cost
