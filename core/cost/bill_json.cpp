#include "core/cost/bill_json.h"

#include "core/dynamo/number.h"

#include <fmt/core.h>

namespace keyloom::cost {
namespace {

/// Without the noise that sums of doubles leave in their last digits.
Value amount(double number) {
    return Value::real(toDouble(fmt::format("{:.12g}", number)));
}

Value stepsJson(const Working& working) {
    if (!working.explains)
        return {};
    Value steps = Value::list();
    for (const Step& step : working.steps)
        steps.add(Value::map({{"label", ValueView::string(step.label)},
                              {"text", ValueView::string(step.text)},
                              {"assumed", ValueView::boolean(step.assumed)}}));
    return steps;
}

Value patternJson(const PatternCost& pattern) {
    return Value::map(
        {{"name", ValueView::string(pattern.name)},
         {"readUnits", amount(pattern.readUnits)},
         {"writeUnits", amount(pattern.writeUnits)},
         {"monthlyUsd", amount(pattern.monthlyUsd)},
         {"perMonth", amount(pattern.perMonth)},
         {"peakPerSecond", amount(pattern.peakPerSecond)},
         {"results", amount(pattern.call.results)},
         {"itemsRead", amount(pattern.call.itemsRead)},
         {"assumed", ValueView::boolean(pattern.working.assumed)},
         {"warning", pattern.call.caveat.empty() ? ValueView() : ValueView::string(pattern.call.caveat)},
         {"arithmetic", stepsJson(pattern.working)}});
}

Value placeJson(const TableLayout& table, std::size_t index) {
    return Value::map({{"table", ValueView::string(table.name)},
                       {"index", index == 0 ? Value::null() : Value::string(table.indexes[index].name)}});
}

Value indexJson(const Chart& chart, const IndexCost& index) {
    return placeJson(chart.tables[index.table], index.index)
        .add("items", amount(index.items))
        .add("bytes", amount(index.bytes))
        .add("monthlyReadUnits", amount(index.readUnits))
        .add("monthlyWriteUnits", amount(index.writeUnits))
        .add("peakReadUnits", amount(index.peakReadUnits))
        .add("peakWriteUnits", amount(index.peakWriteUnits))
        .add("storageUsd", amount(index.storageUsd))
        .add("onDemandUsd", amount(index.onDemandUsd))
        .add("provisionedUsd", amount(index.provisionedUsd))
        .add("monthlyUsd", amount(index.monthlyUsd))
        .add("storageArithmetic", stepsJson(index.storageWorking))
        .add("arithmetic", stepsJson(index.working));
}

Value loadJson(const Chart& chart, const PartitionLoad& load) {
    return placeJson(chart.tables[load.table], load.index)
        .add("key", ValueView::string(load.key))
        .add("partitions", amount(load.partitions))
        .add("meanItems", amount(load.meanItems))
        .add("meanBytes", amount(load.meanBytes))
        .add("largestBytes", amount(load.largestBytes))
        .add("peakReadUnits", amount(load.reads.units))
        .add("peakWriteUnits", amount(load.writes.units))
        .add("sizeArithmetic", stepsJson(load.sizeWorking))
        .add("trafficArithmetic", stepsJson(load.trafficWorking));
}

template <class List, class ToJson>
Value listOf(const List& list, const ToJson& toJson) {
    Value json = Value::list();
    for (const auto& each : list)
        json.add(toJson(each));
    return json;
}

} // namespace

Value billJson(const Chart& chart, const Bill& bill, const std::vector<PartitionLoad>& loads) {
    return Value::map(
        {{"patterns", listOf(bill.patterns, patternJson)},
         {"storageUsd", amount(bill.storageUsd)},
         {"monthlyUsd", amount(bill.monthlyUsd)},
         {"onDemandUsd", amount(bill.onDemandUsd)},
         {"provisionedUsd", amount(bill.provisionedUsd)},
         {"cheaper", ValueView::string(bill.cheaper() == Billing::OnDemand ? "onDemand" : "provisioned")},
         {"uncounted", Value::strings(bill.uncounted)},
         {"indexes", listOf(bill.indexes, [&](const IndexCost& each) { return indexJson(chart, each); })},
         {"partitions", listOf(loads, [&](const PartitionLoad& each) { return loadJson(chart, each); })}});
}

Value comparisonJson(const Comparison& comparison) {
    const auto breakEvenJson = [&](const BreakEven& each) {
        const auto rate = each.rate();
        return Value::map({{"pattern", ValueView::string(each.pattern)},
                           {"perMonth", rate ? amount(*rate) : Value::null()},
                           {"currentPerMonth", amount(each.currentRate)},
                           {"text", Value::string(comparison.verdict(each))}});
    };
    return Value::map({{"differenceUsd", amount(comparison.monthlyUsd[1] - comparison.monthlyUsd[0])},
                       {"text", Value::string(comparison.verdict())},
                       {"unlike", Value::strings(comparison.unlike)},
                       {"breakEven", listOf(comparison.breakEvens, breakEvenJson)}});
}

} // namespace keyloom::cost
