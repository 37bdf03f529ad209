#pragma once

#include "core/cost/comparison.h"
#include "core/cost/partitions.h"

// What the plots of a bill show.
namespace keyloom::cost {

struct Bar {
    std::string label;
    /// By the plot's series, to be stacked.
    std::vector<double> parts;
    /// Its value, and then its parts, in words.
    std::string text;
    std::string detail;
    /// The line of the matching sheet that has its arithmetic.
    std::optional<std::size_t> line;
    bool isPastLimit = false;

    double total() const;
    bool operator==(const Bar&) const = default;
};

struct Tick {
    double value = 0;
    std::string text;
    bool operator==(const Tick&) const = default;
};

struct Plot {
    std::string title;
    std::vector<std::string> series;
    /// Longest first, and only a few.
    std::vector<Bar> bars;
    /// With any, the scale is logarithmic and the last is a limit.
    std::vector<Tick> ticks;

    /// The whole plot for a screen reader.
    std::string inWords() const;
    bool operator==(const Plot&) const = default;
};

Plot patternPlot(const Bill& bill);
Plot indexPlot(const Bill& bill);
Plot sizePlot(const std::vector<PartitionLoad>& loads);
Plot trafficPlot(const std::vector<PartitionLoad>& loads);

/// A linear scale between round numbers.
struct Axis {
    double low = 0;
    double high = 1;
    std::vector<Tick> ticks;

    double fractionOf(double value) const { return (value - low) / (high - low); }
};

/// From no calls to well past both the current rate and the one that breaks even.
Axis rateAxis(const BreakEven& breakEven);
/// Just wide enough for both bills up to that rate, as their difference is what matters.
Axis dollarAxis(const BreakEven& breakEven, double mostRate);

} // namespace keyloom::cost
