#include "core/cost/bill_plots.h"

#include "core/cost/totals.h"
#include "core/dynamo/capacity.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <cmath>

namespace keyloom::cost {
namespace {

constexpr std::size_t mostCostBars = 10;
constexpr std::size_t mostLoadBars = 4;

void sortBars(std::vector<Bar>& bars) {
    std::erase_if(bars, [](const Bar& bar) { return bar.total() <= 0; });
    std::ranges::stable_sort(bars, std::greater(),
                             [](const Bar& bar) { return std::pair(bar.isPastLimit, bar.total()); });
}

/// The smallest bars are gathered into one, so that the plot still adds up to the bill.
Plot costPlot(std::string title, std::vector<Bar> bars) {
    Plot plot{std::move(title), {"Reads", "Writes", "Storage"}, std::move(bars)};
    sortBars(plot.bars);
    if (plot.bars.size() > mostCostBars) {
        Bar rest{fmt::format("{} others", plot.bars.size() - mostCostBars + 1), {0, 0, 0}};
        for (; plot.bars.size() >= mostCostBars; plot.bars.pop_back())
            std::ranges::transform(rest.parts, plot.bars.back().parts, rest.parts.begin(), std::plus());
        plot.bars.push_back(std::move(rest));
    }
    for (Bar& bar : plot.bars) {
        std::vector<std::string> parts;
        for (std::size_t series = 0; series < plot.series.size(); ++series)
            if (bar.parts[series] > 0)
                parts.push_back(toLower(plot.series[series]) + " " + dollars(bar.parts[series]));
        bar.text = dollars(bar.total());
        bar.detail = join(parts, ", ");
    }
    return plot;
}

Plot loadPlot(Plot plot) {
    sortBars(plot.bars);
    if (plot.bars.size() > mostLoadBars) {
        plot.title += fmt::format(", first {} of {}", mostLoadBars, plot.bars.size());
        plot.bars.resize(mostLoadBars);
    }
    return plot;
}

/// In about four steps of 1, 2 or 5 times a power of ten.
Axis axisOver(double low, double high, std::string (*textOf)(double)) {
    const double rough = (high - low) / 4;
    const double power = std::pow(10, std::floor(std::log10(rough)));
    const double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
    Axis axis{std::floor(low / step) * step, std::ceil(high / step) * step};
    for (int tick = 0; tick <= std::lround((axis.high - axis.low) / step); ++tick)
        axis.ticks.push_back({axis.low + tick * step, textOf(axis.low + tick * step)});
    return axis;
}

/// "200k", "1.5M".
std::string briefly(double number) {
    std::string_view suffix;
    for (const std::string_view next : {"k", "M", "B"}) {
        if (number < 1000)
            break;
        number /= 1000;
        suffix = next;
    }
    return figure(number).append(suffix);
}

} // namespace

double Bar::total() const {
    return sumOf(parts, std::identity());
}

std::string Plot::inWords() const {
    std::vector<std::string> sentences;
    sentences.reserve(bars.size());
    for (const Bar& bar : bars)
        sentences.push_back(fmt::format("{}: {} ({}){}.", bar.label, bar.text, bar.detail,
                                        bar.isPastLimit ? ", past the limit" : ""));
    return join(sentences, " ");
}

Plot patternPlot(const Bill& bill) {
    std::vector<Bar> bars;
    bars.reserve(bill.patterns.size() + 2);
    for (const PatternCost& pattern : bill.patterns)
        bars.push_back({.label = pattern.name,
                        .parts = {pattern.readUsd, pattern.monthlyUsd - pattern.readUsd, 0},
                        .line = bars.size()});
    bars.push_back({.label = "Storage", .parts = {0, 0, bill.storageUsd}, .line = bars.size()});
    const double idleReads =
        sumOf(bill.indexes, &IndexCost::readUsd) - sumOf(bill.patterns, &PatternCost::readUsd);
    if (bill.idleUsd > 0)
        bars.push_back({.label = "Unused capacity",
                        .parts = {idleReads, bill.idleUsd - idleReads, 0},
                        .line = bars.size()});
    return costPlot("By pattern", std::move(bars));
}

Plot indexPlot(const Bill& bill) {
    std::vector<Bar> bars;
    bars.reserve(bill.indexes.size());
    for (const IndexCost& index : bill.indexes)
        bars.push_back({.label = index.name,
                        .parts = {index.readUsd, index.writeUsd, index.storageUsd},
                        .line = bars.size()});
    return costPlot("By table and index", std::move(bars));
}

Plot sizePlot(const std::vector<PartitionLoad>& loads) {
    Plot plot{
        .title = "Largest partitions",
        .ticks = {{1 << 10, "1 KB"}, {1 << 20, "1 MB"}, {capacity::collectionBytes, "10 GB LSI limit"}}};
    for (const PartitionLoad& load : loads)
        plot.bars.push_back({load.name,
                             {load.largestBytes},
                             dataSize(load.largestBytes),
                             load.isCapped ? "at most 10 GB, as there is a local index"
                                           : "no limit, as only a local index sets one",
                             plot.bars.size(),
                             load.isTooLarge()});
    return loadPlot(std::move(plot));
}

Plot trafficPlot(const std::vector<PartitionLoad>& loads) {
    Plot plot{.title = "Busiest partitions", .ticks = {{1e-4, "0.01%"}, {1e-2, "1%"}, {1, "100% limit"}}};
    for (const PartitionLoad& load : loads)
        plot.bars.push_back({load.name,
                             {load.heat()},
                             loadInWords(load.heat()),
                             fmt::format("{} of {} read units and {} of {} write units a second",
                                         figure(load.reads.units), figure(capacity::partitionReadUnits),
                                         figure(load.writes.units), figure(capacity::partitionWriteUnits)),
                             plot.bars.size(),
                             load.isHot()});
    return loadPlot(std::move(plot));
}

Axis rateAxis(const BreakEven& breakEven) {
    const double furthest = std::max(breakEven.currentRate, breakEven.rate().value_or(0));
    return axisOver(0, furthest > 0 ? 1.5 * furthest : 1e6, briefly);
}

Axis dollarAxis(const BreakEven& breakEven, double mostRate) {
    const double low = std::max(0.0, std::min(breakEven.usdAt(0, 0), breakEven.usdAt(1, 0)));
    const double high = std::max(breakEven.usdAt(0, mostRate), breakEven.usdAt(1, mostRate));
    // Ticks must differ in the digits that they show: cents, or whole dollars from 1,000 on.
    return axisOver(low, std::max({high, low + (low < 990 ? 0.04 : 4), low * 1.0001}), dollars);
}

} // namespace keyloom::cost
