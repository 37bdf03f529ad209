#include "core/cost/working.h"

#include "core/edit/field_text.h"
#include "core/support/lists.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

namespace keyloom::cost {

void Working::add(Step step, bool isAssumed) {
    step.assumed = isAssumed;
    addOnce(steps, step);
}

std::string figure(double number) {
    const double size = std::abs(number);
    if (size == 0)
        return "0";
    if (size >= 1e15 || size < 1e-6)
        return fmt::format("{:.3g}", number);
    // Read units come in halves, so those stay in sight.
    const double decimals = size >= 10'000 ? 0 : std::max(1.0, 2 - std::floor(std::log10(size)));
    const double scale = std::pow(10, decimals);
    return amountToText(std::round(number * scale) / scale);
}

std::string figure(double number, std::string_view thing) {
    const std::string text = figure(number);
    return fmt::format("{} {}{}", text, thing, text == "1" ? "" : "s");
}

std::string dollars(double usd) {
    if (usd < 0)
        return "−" + dollars(-usd);
    if (usd == 0 || usd >= 999.995)
        return "$" + figure(std::round(usd));
    return usd < 0.005 ? "<$0.01" : fmt::format("${:.2f}", std::round(usd * 100) / 100);
}

std::string exactDollars(double usd) {
    return "$" + amountToText(usd);
}

std::string dataSize(double bytes) {
    constexpr std::array units{"B", "KB", "MB", "GB", "TB", "PB"};
    // Small sizes stay in bytes, so that their rounding to units can be followed.
    if (bytes < 10'000)
        return figure(std::round(bytes)) + " B";
    std::size_t unit = 0;
    for (; bytes >= 1024 && unit + 1 < units.size(); ++unit)
        bytes /= 1024;
    return fmt::format("{} {}", figure(bytes), units[unit]);
}

std::string loadInWords(double share) {
    return share > 0 && share < 0.001 ? "<0.1%" : percent(share);
}

std::string percent(double share) {
    return figure(share * 100) + "%";
}

} // namespace keyloom::cost
