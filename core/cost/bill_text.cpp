#include "core/cost/bill_text.h"

#include "core/cost/totals.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <cmath>

namespace keyloom::cost {
namespace {

std::string orBlank(double number) {
    return number == 0 ? "" : figure(number);
}

/// "a, b, c and 7 more".
std::string firstFew(std::vector<std::string> names) {
    if (const std::size_t all = names.size(); all > 4) {
        names.resize(3);
        names.push_back(fmt::format("{} more", all - 3));
    }
    return listInWords(names);
}

Subject subjectOf(const TableLayout& table, std::size_t index) {
    return index == 0 ? Subject::ofTable(table.name)
                      : Subject::ofIndex(table.name, table.indexes[index].name);
}

Line storageLine(const Bill& bill) {
    Line line{{"Storage", "", "", "", dollars(bill.storageUsd)}};
    for (const IndexCost& index : bill.indexes) {
        for (const Step& step : index.storageWorking.steps)
            addOnce(line.steps, step);
        line.assumed = line.assumed || index.storageWorking.assumed;
    }
    return line;
}

Line totalLine(const Bill& bill) {
    const std::string requests = dollars(sumOf(bill.patterns, &PatternCost::monthlyUsd));
    const std::string idle =
        bill.idleUsd > 0 ? fmt::format(" + {} of unused capacity", dollars(bill.idleUsd)) : "";
    return {.cells = {"Total", figure(sumOf(bill.patterns, &PatternCost::perMonth)), "", "",
                      dollars(bill.monthlyUsd)},
            .steps = {{"A month", fmt::format("{} of requests + {} of storage{} = {}", requests,
                                              dollars(bill.storageUsd), idle, dollars(bill.monthlyUsd))}},
            .assumed = bill.restsOnAssumptions(),
            .isTotal = true};
}

} // namespace

Sheet patternSheet(const Bill& bill) {
    Sheet sheet{{"Pattern", "Calls a month", "Read units", "Write units", "A month"}};
    for (const PatternCost& pattern : bill.patterns) {
        Line& line = sheet.lines.emplace_back(
            Line{{pattern.name, orBlank(pattern.perMonth), orBlank(pattern.readUnits),
                  orBlank(pattern.writeUnits), dollars(pattern.monthlyUsd)},
                 Subject::ofPattern(pattern.name),
                 pattern.working.steps,
                 pattern.working.assumed && pattern.perMonth > 0,
                 pattern.call.caveat});
        line.rateColumn = 1;
        if (!line.warning.empty())
            line.steps.insert(line.steps.begin(), {"Warning", line.warning});
    }
    sheet.lines.push_back(storageLine(bill));
    if (bill.idleUsd > 0)
        sheet.lines.push_back(
            {.cells = {"Unused capacity", "", "", "", dollars(bill.idleUsd)},
             .steps = {{"Rounding",
                        "Provisioned capacity comes in whole units, at least one of each kind for "
                        "each table and global index."}}});
    sheet.lines.push_back(totalLine(bill));
    return sheet;
}

Sheet indexSheet(const Chart& chart, const Bill& bill) {
    Sheet sheet{{"Table or index", "Items", "Size", "Provisioned", "On demand"}};
    for (const IndexCost& index : bill.indexes) {
        Line line{{index.name, figure(std::round(index.items)), dataSize(index.bytes),
                   dollars(index.provisionedUsd), dollars(index.onDemandUsd)},
                  subjectOf(chart.tables[index.table], index.index),
                  index.storageWorking.steps,
                  index.storageWorking.assumed || index.working.assumed};
        std::ranges::copy(index.working.steps, std::back_inserter(line.steps));
        sheet.lines.push_back(std::move(line));
    }
    sheet.lines.push_back({.cells = {"Total", "", dataSize(sumOf(bill.indexes, &IndexCost::bytes)),
                                     dollars(bill.provisionedUsd), dollars(bill.onDemandUsd)},
                           .assumed = bill.restsOnAssumptions(),
                           .isTotal = true});
    return sheet;
}

Sheet partitionSheet(const Chart& chart, const std::vector<PartitionLoad>& loads) {
    Sheet sheet{{"Partition key", "Keys", "Items each", "Largest", "Peak load"}};
    for (const PartitionLoad& load : loads) {
        Line line{{load.name, figure(std::round(load.partitions)), figure(load.meanItems),
                   dataSize(load.largestBytes), loadInWords(load.heat())},
                  load.entries.empty() || chart.entries[load.entries[0]].isMarker()
                      ? subjectOf(chart.tables[load.table], load.index)
                      : Subject::ofEntity(chart.entries[load.entries[0]].name),
                  load.sizeWorking.steps,
                  load.trafficWorking.assumed,
                  load.isHot()        ? "It passes a partition's throughput."
                  : load.isTooLarge() ? "It passes the 10 GB that a local index allows."
                                      : ""};
        for (const Step& step : load.trafficWorking.steps)
            addOnce(line.steps, step);
        sheet.lines.push_back(std::move(line));
    }
    return sheet;
}

Sheet comparisonSheet(const Comparison& comparison) {
    Sheet sheet{{"A month", comparison.names[0], comparison.names[1], "Difference"}};
    for (const ComparedLine& compared : comparison.lines) {
        Line line{.cells = {compared.name}, .isTotal = &compared == &comparison.lines.back()};
        for (const std::size_t design : {0, 1}) {
            const std::optional<double>& usd = compared.monthlyUsd[design];
            line.cells.push_back(usd ? dollars(*usd) : "none");
            if (!compared.arithmetic[design].empty())
                line.steps.push_back({comparison.names[design], compared.arithmetic[design]});
        }
        if (!compared.arithmetic[0].empty())
            line.subject = Subject::ofPattern(compared.name);
        const double difference = compared.difference();
        line.cells.push_back(
            std::abs(difference) < 0.005 ? "" : (difference > 0 ? "+" : "") + dollars(difference));
        sheet.lines.push_back(std::move(line));
    }
    return sheet;
}

std::string monthlyInWords(const Bill& bill) {
    if (!bill.hasWorkload())
        return "";
    if (bill.monthlyUsd < 0.005)
        return "under $0.01 a month";
    return fmt::format("about {} a month", bill.monthlyUsd < 10 ? dollars(bill.monthlyUsd)
                                                                : "$" + figure(std::round(bill.monthlyUsd)));
}

std::string verdictOf(const Bill& bill, const Prices& prices) {
    std::string basis = fmt::format("A month at {}, with no free tier.", prices.description());
    const std::string saving = dollars(std::abs(bill.onDemandUsd - bill.provisionedUsd));
    if (!bill.hasWorkload())
        return basis;
    if (bill.cheaper() == Billing::OnDemand)
        return fmt::format("On demand is cheaper by {}. {}", saving, basis);
    const double headroom = (bill.onDemandUsd - bill.storageUsd) / (bill.provisionedUsd - bill.storageUsd);
    const char* traffic =
        std::ranges::any_of(bill.patterns, &PatternCost::isSteady) ? "steady traffic" : "the stated peaks";
    return fmt::format("Provisioned is cheaper by {} for {}{}. {}", saving, traffic,
                       std::isfinite(headroom)
                           ? fmt::format(", and stays so up to {} times that capacity", figure(headroom))
                           : "",
                       basis);
}

std::vector<std::string> caveatsOf(const Bill& bill) {
    if (!bill.hasWorkload())
        return {"There is no workload yet. Give patterns their calls a month, and entities their counts."};
    std::vector<std::string> caveats;
    std::vector<std::string> planless;
    for (const PatternCost& pattern : bill.patterns)
        if (!pattern.call.caveat.empty() && pattern.perMonth > 0)
            planless.push_back(pattern.name);
    if (!planless.empty())
        caveats.push_back(fmt::format("There is no working plan for {}.", firstFew(planless)));
    if (!bill.uncounted.empty())
        caveats.push_back(
            fmt::format("Storage leaves out {}, for want of a count.", firstFew(bill.uncounted)));
    return caveats;
}

std::vector<std::string> caveatsOf(const Comparison& comparison) {
    if (comparison.unlike.empty())
        return {};
    return {fmt::format("The workloads differ in {}.", firstFew(comparison.unlike))};
}

} // namespace keyloom::cost
