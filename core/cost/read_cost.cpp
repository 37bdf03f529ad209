#include "core/cost/call_cost.h"

#include "core/cost/read_volume.h"
#include "core/cost/totals.h"
#include "core/dynamo/limits.h"
#include "core/plan/plan_requests.h"
#include "core/planner/planned_patterns.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <cmath>

namespace keyloom::cost {
namespace {

using Part = ReadVolume::Part;

/// A count of whole things from an estimate, which may be a hair over.
double roundedUp(double count) {
    return std::max(1.0, std::ceil(count - 1e-9));
}

class ReadPricing {
public:
    ReadPricing(const Estimates& estimates, const PlannedPattern& planned, const Plan& plan, Working* working)
        : m_estimates(estimates), m_planned(planned), m_meaning(planned.meaning.value()), m_plan(plan),
          m_working(working) {}

    CallCost run() {
        const std::optional<double> stated = m_planned.pattern.results;
        if (m_plan.operation == Plan::Operation::GetItem)
            return getItem(std::clamp(stated.value_or(1), 0.0, 1.0));
        m_volume = volumeOf(m_estimates.population, m_meaning, m_plan, stated, m_working);
        applyLimit();
        const double bytes = meanOverItems([&](std::size_t entry) { return sizeOf(entry, m_plan.index); });
        const double parentBytes = m_meaning.with ? sizeOf(*m_meaning.with, m_plan.index) : 0;
        noteItems();
        CallCost cost{{m_volume.place}, m_results, m_read * m_requests + (m_meaning.with ? 1 : 0)};
        cost.charges[0].readUnits = unitsOfRequests(bytes, parentBytes);
        if (fetchesFromTable(m_estimates.chart.tables[m_plan.table],
                             unboundRequest(m_estimates.chart, m_meaning, m_plan))) {
            cost.charges.push_back(m_volume.place);
            cost.charges[1].index = 0;
            cost.charges[1].readUnits = unitsOfFetches(cost.itemsRead);
        }
        return cost;
    }

private:
    double sizeOf(std::size_t entry, std::size_t index) const {
        return m_estimates.sizes.bytes(entry, index, m_working);
    }

    double meanOverItems(const std::function<double(std::size_t)>& figureOf) const {
        const double items = m_volume.read();
        return items <= 0 ? 0 : sumOf(m_volume.parts, [&](const Part& part) {
            return part.read / items * figureOf(part.entry);
        });
    }

    std::string rounding(double bytes) const {
        return fmt::format("{} of 4 KB{}", figure(readUnitsOf(bytes, true), "block"),
                           m_meaning.consistent ? ", strongly consistent" : " × ½, eventually consistent");
    }

    CallCost getItem(double found) {
        Charge charge = volumeOf(m_estimates.population, m_meaning, m_plan, std::nullopt).place;
        const double bytes = charge.entry ? sizeOf(*charge.entry, 0) : 0;
        charge.readUnits = readUnitsOf(bytes, m_meaning.consistent);
        note(m_working, [&] {
            return Step{"GetItem", fmt::format("{} is {} = {}", dataSize(bytes), rounding(bytes),
                                               figure(charge.readUnits, "read unit"))};
        });
        return {{std::move(charge)}, found, 1};
    }

    /// Each shard is read in pages of `limit` items, until it has given that many.
    void applyLimit() {
        for (const ShardFanOut& shard : m_plan.shards)
            m_requests *= shard.count;
        const double returned = m_volume.returned();
        m_results = returned;
        m_read = m_volume.read() / m_requests;
        if (!m_meaning.limit || *m_meaning.limit < 1)
            return;
        const auto limit = static_cast<double>(*m_meaning.limit);
        m_results = std::min(returned, limit);
        m_pageItems = limit;
        // A full page of results says only that there are at least so many.
        if (m_planned.pattern.results >= limit)
            m_read =
                std::max(m_read, volumeOf(m_estimates.population, m_meaning, m_plan, std::nullopt).read() /
                                     m_requests);
        if (returned > 0)
            m_read = std::min(m_read, limit * roundedUp(m_volume.read() / returned));
    }

    void noteItems() const {
        const bool isStated = m_planned.pattern.results.has_value();
        note(m_working, [&] {
            const bool isCut = m_results < m_volume.returned();
            return Step{"Results",
                        figure(m_results, "item") + (isCut      ? ", the limit"
                                                     : isStated ? ""
                                                                : ", from the counts"),
                        Subject::ofPattern(m_planned.name), "results"};
        });
        if (m_read * m_requests <= m_results * (1 + 1e-9))
            return;
        note(m_working, [&] {
            std::vector<std::string> parts;
            parts.reserve(m_volume.parts.size());
            for (const Part& part : m_volume.parts)
                parts.push_back(fmt::format("{} {}",
                                            figure(part.read * m_read * m_requests / m_volume.read()),
                                            m_estimates.chart.entries[part.entry].name));
            return Step{"Items read",
                        fmt::format("{}, of which {} dropped", shortened(join(parts, " + "), 200),
                                    figure(m_read * m_requests - m_results))};
        });
    }

    /// Pages end on a block at 1 MB, so only those that a limit cuts are rounded up by themselves.
    double unitsOfRequests(double itemBytes, double parentBytes) const {
        const double pages = m_pageItems > 0 ? roundedUp(m_read / m_pageItems) : 1;
        const double lastItems = m_read - (pages - 1) * m_pageItems;
        const double lastBytes = lastItems * itemBytes + parentBytes;
        const double full = (pages - 1) * readUnitsOf(m_pageItems * itemBytes, m_meaning.consistent);
        const double last = readUnitsOf(lastBytes, m_meaning.consistent);
        const std::string_view operation = operationName(m_plan.operation);
        if (pages > 1)
            note(m_working, [&] {
                return Step{"Earlier pages",
                            fmt::format("{} of {} × {}, each {} = {}", figure(pages - 1, "page"),
                                        figure(m_pageItems, "item"), dataSize(itemBytes),
                                        rounding(m_pageItems * itemBytes), figure(full, "read unit"))};
            });
        note(m_working, [&] {
            const double megabytes = roundedUp(lastBytes / static_cast<double>(limits::pageBytes));
            return Step{fmt::format("{}{}{}", operation, m_requests > 1 ? " of one shard" : "",
                                    pages > 1 ? ", last page" : ""),
                        fmt::format("{} × {}{} = {}{}, which is {} = {}", figure(lastItems),
                                    dataSize(itemBytes), parentBytes > 0 ? " + " + dataSize(parentBytes) : "",
                                    dataSize(lastBytes),
                                    megabytes > 1 ? " in " + figure(megabytes, "page") : "",
                                    rounding(lastBytes), figure(last, "read unit"))};
        });
        const double units = m_requests * (full + last);
        if (m_requests > 1)
            note(m_working, [&] {
                return Step{"All shards", fmt::format("{} × {} = {}", figure(m_requests), figure(full + last),
                                                      figure(units, "read unit"))};
            });
        return units;
    }

    double unitsOfFetches(double items) const {
        const double each = meanOverItems(
            [&](std::size_t entry) { return readUnitsOf(sizeOf(entry, 0), m_meaning.consistent); });
        note(m_working, [&] {
            return Step{"Fetches from the table",
                        fmt::format("{} × {} = {}, for what the index does not project",
                                    figure(items, "item"), figure(each), figure(items * each, "read unit"))};
        });
        return items * each;
    }

    const Estimates& m_estimates;
    const PlannedPattern& m_planned;
    const Meaning& m_meaning;
    const Plan& m_plan;
    Working* m_working;
    ReadVolume m_volume;
    double m_requests = 1;
    double m_results = 0;
    /// By each request, in all and in one page. A page of 0 has no limit.
    double m_read = 0;
    double m_pageItems = 0;
};

} // namespace

CallCost costOfRead(const Estimates& estimates, const PlannedPattern& planned, Working* working) {
    if (planned.canRun())
        return ReadPricing(estimates, planned, planned.plan.value(), working).run();
    if (!planned.meaning || (planned.obstacle && planned.obstacle->kind == Obstacle::Kind::Invalid))
        return {.caveat = "Not priced. " + planned.fault()};
    // No order can be had from a Scan, so it must read everything before it applies the limit.
    PlannedPattern scanning = planned;
    Meaning& meaning = scanning.meaning.value();
    if (!meaning.orderBy.empty())
        meaning.limit.reset();
    const Plan scan{.operation = Plan::Operation::Scan, .table = meaning.table};
    CallCost cost = ReadPricing(estimates, scanning, scan, working).run();
    cost.results = std::min(cost.results,
                            planned.pattern.limit ? static_cast<double>(*planned.pattern.limit) : HUGE_VAL);
    cost.caveat = "Priced as a Scan of the table. " + planned.fault();
    return cost;
}

} // namespace keyloom::cost
