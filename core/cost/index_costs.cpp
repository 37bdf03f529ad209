#include "core/cost/index_costs.h"

#include "core/cost/totals.h"
#include "core/dynamo/capacity.h"

#include <fmt/core.h>

#include <cmath>
#include <span>

namespace keyloom::cost {
namespace {

void addStorage(const Estimates& estimates, const Prices& prices, IndexCost& cost) {
    const Chart& chart = estimates.chart;
    const IndexLayout& index = chart.tables[cost.table].indexes[cost.index];
    Working* working = &cost.storageWorking;
    for (std::size_t entry = 0; entry < chart.entries.size(); ++entry) {
        const ChartEntry& entity = chart.entries[entry];
        if (entity.table != cost.table || !entity.isIn(index))
            continue;
        if (!estimates.population.isCounted(entry)) {
            if (!entity.isMarker())
                assume(working, [&] {
                    return Step{entity.name + " records", "left out, as it has no count",
                                Subject::ofEntity(entity.name), "count"};
                });
            continue;
        }
        const double items = estimates.population.count(entry, working) *
                             shareInIndex(estimates.population, entry, cost.index, working);
        if (items == 0)
            continue;
        const double each = estimates.sizes.bytes(entry, cost.index, working);
        const double bytes = items * (each + capacity::overheadBytes);
        cost.items += items;
        cost.bytes += bytes;
        note(working, [&] {
            return Step{entity.name + " stored",
                        fmt::format("{} × ({} + {} overhead) = {}", figure(items), dataSize(each),
                                    dataSize(capacity::overheadBytes), dataSize(bytes))};
        });
    }
    cost.storageUsd = cost.bytes / capacity::gigabyte * prices.storageGbMonth;
    note(working, [&] {
        return Step{"Storage of " + cost.name,
                    fmt::format("{} GB × {} = {}", figure(cost.bytes / capacity::gigabyte),
                                exactDollars(prices.storageGbMonth), dollars(cost.storageUsd))};
    });
}

void addTraffic(const PatternCost& pattern, const Charge& charge, IndexCost& cost) {
    cost.readUnits += pattern.perMonth * charge.readUnits;
    cost.writeUnits += pattern.perMonth * charge.writeUnits;
    cost.peakReadUnits += pattern.peakPerSecond * charge.readUnits;
    cost.peakWriteUnits += pattern.peakPerSecond * charge.writeUnits;
    cost.working.assumed = cost.working.assumed || pattern.working.assumed;
}

void noteTraffic(const PatternCost& pattern, IndexCost& cost) {
    for (const auto units : {&Charge::readUnits, &Charge::writeUnits}) {
        const double each = sumOf(pattern.call.charges, [&](const Charge& charge) {
            return charge.table == cost.table && charge.index == cost.index ? charge.*units : 0;
        });
        if (each > 0)
            cost.working.add({pattern.name,
                              fmt::format("{} × {} = {} a month, and {} a second at peak",
                                          figure(pattern.perMonth, "call"), figure(each),
                                          figure(pattern.perMonth * each,
                                                 units == &Charge::readUnits ? "read unit" : "write unit"),
                                          figure(pattern.peakPerSecond * each)),
                              Subject::ofPattern(pattern.name), "perMonth"},
                             false);
    }
}

/// For reads, and for writes.
using Dollars = std::pair<double, double>;

Dollars priceOnDemand(const Prices& prices, IndexCost& cost) {
    const Dollars usd{onDemandUsd(prices, cost.readUnits, 0), onDemandUsd(prices, 0, cost.writeUnits)};
    cost.onDemandUsd = usd.first + usd.second + cost.storageUsd;
    note(&cost.working, [&] {
        return Step{"On demand",
                    fmt::format("{} million read units × {} + {} million write units × {} + storage = {}",
                                figure(cost.readUnits / 1e6), exactDollars(prices.millionReadUnits),
                                figure(cost.writeUnits / 1e6), exactDollars(prices.millionWriteUnits),
                                dollars(cost.onDemandUsd))};
    });
    return usd;
}

/// Capacity comes in whole units, at least one of each kind. A local index draws on its table's, so the
/// table bears the rounding.
Dollars priceProvisioned(const TableLayout& table, std::span<const IndexCost> all, const Prices& prices,
                         IndexCost& cost) {
    const auto capacityFor = [&](double IndexCost::* peak) {
        if (table.indexes[cost.index].local)
            return cost.*peak;
        const double lent = sumOf(all, [&](const IndexCost& other) {
            return cost.index == 0 && table.indexes[other.index].local ? other.*peak : 0;
        });
        return std::max(1.0, std::ceil(cost.*peak + lent - 1e-9)) - lent;
    };
    const double reads = capacityFor(&IndexCost::peakReadUnits);
    const double writes = capacityFor(&IndexCost::peakWriteUnits);
    const Dollars usd{reads * prices.readCapacityHour * hoursPerMonth,
                      writes * prices.writeCapacityHour * hoursPerMonth};
    cost.provisionedUsd = usd.first + usd.second + cost.storageUsd;
    note(&cost.working, [&] {
        return Step{"Provisioned for the peak",
                    fmt::format("({} × {} + {} × {}) × {} hours + storage = {}", figure(reads, "read unit"),
                                exactDollars(prices.readCapacityHour), figure(writes, "write unit"),
                                exactDollars(prices.writeCapacityHour), hoursPerMonth,
                                dollars(cost.provisionedUsd))};
    });
    return usd;
}

} // namespace

double onDemandUsd(const Prices& prices, double readUnits, double writeUnits) {
    return (readUnits * prices.millionReadUnits + writeUnits * prices.millionWriteUnits) / 1e6;
}

std::vector<IndexCost> indexCostsOf(const Estimates& estimates, const std::vector<PatternCost>& patterns,
                                    const Prices& prices, Detail detail) {
    const std::vector<TableLayout>& tables = estimates.chart.tables;
    std::vector<IndexCost> costs;
    std::vector<std::size_t> firstOfTable;
    for (std::size_t table = 0; table < tables.size(); ++table) {
        firstOfTable.push_back(costs.size());
        for (const IndexLayout& index : tables[table].indexes) {
            costs.push_back({.table = table,
                             .index = costs.size() - firstOfTable.back(),
                             .name = tables[table].name + (index.isTable() ? "" : " · " + index.name),
                             .storageWorking = {detail == Detail::Arithmetic},
                             .working = {detail == Detail::Arithmetic}});
            addStorage(estimates, prices, costs.back());
        }
    }
    for (const PatternCost& pattern : patterns) {
        if (pattern.perMonth == 0 && pattern.peakPerSecond == 0)
            continue;
        for (const Charge& charge : pattern.call.charges) {
            IndexCost& cost = costs[firstOfTable[charge.table] + charge.index];
            addTraffic(pattern, charge, cost);
            if (cost.working.explains)
                noteTraffic(pattern, cost);
        }
    }
    for (IndexCost& cost : costs) {
        const TableLayout& table = tables[cost.table];
        const Dollars onDemand = priceOnDemand(prices, cost);
        const Dollars provisioned = priceProvisioned(
            table, std::span(costs).subspan(firstOfTable[cost.table], table.indexes.size()), prices, cost);
        std::tie(cost.readUsd, cost.writeUsd) =
            estimates.model.tables[cost.table].billing == Billing::Provisioned ? provisioned : onDemand;
        cost.monthlyUsd = cost.readUsd + cost.writeUsd + cost.storageUsd;
    }
    return costs;
}

} // namespace keyloom::cost
