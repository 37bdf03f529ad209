#include "core/design/workload.h"

#include "core/cost/index_costs.h"
#include "core/dynamo/capacity.h"
#include "core/planner/planned_patterns.h"

namespace keyloom::design {
namespace {

constexpr double usualCalls = 1000;

double callsOf(const Pattern& pattern) {
    return pattern.perMonth.value_or(pattern.peakPerSecond ? *pattern.peakPerSecond * cost::secondsPerMonth
                                                           : usualCalls);
}

Condition furtherCondition(const Meaning& meaning) {
    return {Condition::Kind::And, {}, {rangeCondition(meaning), meaning.where}};
}

} // namespace

Workload::Workload(const Model& model, const Chart& chart, const cost::Prices& prices)
    : m_estimates(model, chart), m_prices(prices), m_writes(chart.entries.size()) {
    for (const Pattern& pattern : model.patterns)
        for (std::size_t entry = 0; entry < model.entities.size() && pattern.isWrite(); ++entry)
            if (pattern.written() == model.entities[entry].name ||
                pattern.written() == model.entities[entry].copyOf)
                m_writes[entry].push_back(&pattern);
}

double Workload::matching(const Positions& entries, const Names& fixed, const Condition& condition) const {
    double records = 0;
    for (const std::size_t entry : entries)
        records += population().recordsPer(entry, cost::termsOf(fixed)) *
                   cost::shareWhere(population(), entry, condition);
    return std::max(1.0, records);
}

double Workload::returned(const PlannedPattern& read) const {
    const Meaning& meaning = *read.meaning;
    const double records =
        read.pattern.results.value_or(matching(meaning.returns, meaning.given, furtherCondition(meaning)));
    return std::max(1.0, meaning.limit ? std::min(records, static_cast<double>(*meaning.limit)) : records);
}

double Workload::examined(const PlannedPattern& read, const Names& fixed, const Condition& keyed) const {
    const Meaning& meaning = *read.meaning;
    return returned(read) *
           std::max(1.0, matching(meaning.returns, fixed, keyed) /
                             matching(meaning.returns, meaning.given, furtherCondition(meaning)));
}

double Workload::bytes(std::size_t entry, const Names& projected) const {
    constexpr double tableKeyBytes = 60;
    constexpr double attributeBytes = 25;
    const double whole = m_estimates.sizes.bytes(entry);
    return projected.empty()
               ? whole
               : std::min(whole, tableKeyBytes + attributeBytes * static_cast<double>(projected.size()));
}

double Workload::readUsd(const PlannedPattern& read, double units) const {
    return cost::onDemandUsd(m_prices, callsOf(read.pattern) * units, 0);
}

double Workload::storageUsd(std::size_t entry, double bytesEach) const {
    return population().count(entry) * bytesEach / capacity::gigabyte * m_prices.storageGbMonth;
}

double Workload::usdPerByte(std::size_t entry, const std::vector<PlannedPattern>& reads) const {
    constexpr double blockBytes = 4096;
    double usd = storageUsd(entry, 1);
    for (const PlannedPattern& read : reads) {
        if (!read.meaning || !contains(read.meaning->returns, entry))
            continue;
        // A read that fits in one block has bytes to spare.
        if (const double items = returned(read) / static_cast<double>(read.meaning->returns.size());
            items * bytes(entry) > blockBytes)
            usd +=
                readUsd(read, cost::readUnitsOf(blockBytes, read.meaning->consistent) * items / blockBytes);
    }
    return usd;
}

Workload::Writes Workload::writesTo(std::size_t entry, const Names& inputs, const Names& projected) const {
    const double units = cost::writeUnitsOf(bytes(entry, projected));
    const Names sources = unionOf(sourcesOf(m_estimates.chart.entries[entry], inputs), inputs);
    Writes writes;
    double monthly = m_writes[entry].empty() ? usualCalls * units : 0;
    for (const Pattern* write : m_writes[entry]) {
        const Names changed = unionOf(write->sets, write->adds);
        const bool touches = write->update.empty() || projected.empty() || sharesAny(changed, projected);
        const double each = (sharesAny(changed, sources) ? 2
                             : touches                   ? 1
                                                         : 0) *
                            units * write->times.value_or(1);
        monthly += each * callsOf(*write);
        writes.peakUnits += each * peakOf(*write);
    }
    writes.usd = cost::onDemandUsd(m_prices, 0, monthly);
    return writes;
}

double Workload::busiestShare(std::size_t entry, const Names& partition) const {
    return population().busiestShare(entry, population().termsSpreadingPuts(entry, cost::termsOf(partition)));
}

double Workload::peakOf(const Pattern& pattern) {
    return std::max(pattern.peakPerSecond.value_or(0), pattern.perMonth.value_or(0) / cost::secondsPerMonth);
}

} // namespace keyloom::design
