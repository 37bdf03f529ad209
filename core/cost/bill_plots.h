#pragma once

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

} // namespace keyloom::cost
