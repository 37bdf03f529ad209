#include "core/cost/index_costs.h"
#include "core/migrate/pacer.h"
#include "core/migrate/planning.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::migrate {
namespace {

using Kind = Step::Kind;

constexpr double secondsPerTableChange = 20;
constexpr double secondsPerIndex = 300;

class Estimator {
public:
    explicit Estimator(const Versions& versions)
        : m_versions(versions), m_before(versions.before.model, versions.before.chart),
          m_after(versions.after.model, versions.after.chart) {}

    Estimate of(const Step& step, const cost::Prices& prices) {
        Estimate estimate{.seconds = secondsPerTableChange};
        if (step.pass())
            estimate = ofPass(step);
        else if (step.kind == Kind::AddIndex)
            estimate = ofIndex(step);
        estimate.usd = cost::onDemandUsd(prices, estimate.readUnits, estimate.writeUnits);
        return estimate;
    }

    /// The entities whose samples had to stand in for a count.
    const Names& uncounted() const { return m_uncounted; }

private:
    double countOf(std::size_t oldPosition) {
        const EntityChange* change = m_versions.changeFrom(oldPosition);
        if (change && m_after.population.isCounted(change->after))
            return m_after.population.count(change->after);
        if (m_before.population.isCounted(oldPosition))
            return m_before.population.count(oldPosition);
        const Version& version = change ? m_versions.after : m_versions.before;
        const ChartEntry& entry = version.chart.entries[change ? change->after : oldPosition];
        const std::string& owner = entry.isMarker() ? entry.markerOf : entry.name;
        addOnce(m_uncounted, owner);
        return static_cast<double>(findNamed(version.model.entities, owner)->samples.size());
    }

    /// The mean units that one of the entity's items takes to enter an index.
    static double entryUnits(const cost::Estimates& version, std::size_t entry, std::size_t index) {
        const ChartEntry& entity = version.chart.entries[entry];
        if (!entity.isIn(version.chart.tableOf(entity).indexes[index]))
            return 0;
        return cost::shareInIndex(version.population, entry, index) *
               cost::writeUnitsOf(version.sizes.bytes(entry, index));
    }

    bool changesKeyOf(const EntityChange& change, const IndexLayout& index) const {
        const TableLayout& table = m_after.chart.tableOf(m_versions.newEntry(change));
        return std::ranges::any_of(
            index.keys(), [&](std::size_t key) { return contains(change.keys, table.keys[key].name); });
    }

    double indexUnits(const Step& step, const EntityChange& change, const Names& written) const {
        const TableLayout& table = m_after.chart.tables[step.table];
        double units = 0;
        for (std::size_t position = 1; position < table.indexes.size(); ++position) {
            const IndexLayout& index = table.indexes[position];
            const bool moves = step.kind == Kind::Backfill && changesKeyOf(change, index);
            if (step.kind == Kind::Copy || moves ||
                std::ranges::any_of(written,
                                    [&](const std::string& name) { return table.projects(index, name); }))
                units += entryUnits(m_after, change.after, position);
            if (const auto earlier = m_before.chart.tables[step.source].indexPosition(index.name);
                earlier && moves)
                units += entryUnits(m_before, change.before, *earlier);
        }
        return units;
    }

    Estimate ofPass(const Step& step) {
        Estimate estimate;
        double scannedBytes = 0;
        double tableUnits = 0;
        for (std::size_t entry = 0; entry < m_before.chart.entries.size(); ++entry) {
            if (m_before.chart.entries[entry].table != step.source)
                continue;
            const double count = countOf(entry);
            scannedBytes += count * m_before.sizes.bytes(entry);
            const EntityChange* change = m_versions.changeFrom(entry);
            const auto* written =
                change ? findNamed(step.entities, m_versions.newEntry(*change).name) : nullptr;
            if (!written)
                continue;
            estimate.items += count;
            tableUnits += count * cost::writeUnitsOf(m_after.sizes.bytes(change->after));
            estimate.writeUnits += count * indexUnits(step, *change, written->content);
        }
        estimate.readUnits = cost::readUnitsOf(scannedBytes, true);
        estimate.writeUnits += tableUnits;
        estimate.seconds =
            std::max(estimate.readUnits / onDemandRates.readUnits, tableUnits / onDemandRates.writeUnits);
        return estimate;
    }

    /// Items that get their keys from the backfill are paid for there.
    Estimate ofIndex(const Step& step) {
        const TableLayout& table = m_after.chart.tables[step.table];
        const std::size_t index = *table.indexPosition(step.index);
        Estimate estimate;
        for (const EntityChange& change : m_versions.entities)
            if (m_versions.newEntry(change).table == step.table && !m_versions.isCopied(change) &&
                !changesKeyOf(change, table.indexes[index]))
                estimate.writeUnits += countOf(change.before) * entryUnits(m_after, change.after, index);
        estimate.seconds = secondsPerIndex + estimate.writeUnits / onDemandRates.writeUnits;
        return estimate;
    }

    const Versions& m_versions;
    cost::Estimates m_before;
    cost::Estimates m_after;
    Names m_uncounted;
};

} // namespace

std::vector<std::string> estimateSteps(const Versions& versions, const cost::Prices& prices,
                                       std::vector<Step>& steps) {
    if (steps.empty())
        return {};
    Estimator estimator(versions);
    for (Step& step : steps)
        step.estimate = estimator.of(step, prices);
    std::vector<std::string> assumptions{fmt::format(
        "Items have the model's counts and sizes. Requests are billed on demand, at {}; storage is left out.",
        prices.description())};
    if (!estimator.uncounted().empty())
        assumptions.push_back(
            fmt::format("With no count in the model, the samples stand in for the items of {}.",
                        shortened(listInWords(estimator.uncounted()), 200)));
    if (std::ranges::any_of(steps, [](const Step& step) { return step.pass().has_value(); }))
        assumptions.push_back(
            fmt::format("A scan reads the whole table consistently, at up to {} read and {} write units "
                        "a second, which are the default limits on demand.",
                        cost::figure(onDemandRates.readUnits), cost::figure(onDemandRates.writeUnits)));
    if (std::ranges::find(steps, Kind::AddIndex, &Step::kind) != steps.end())
        assumptions.push_back(
            fmt::format("An index takes {}, and longer for many items. DynamoDB promises no time.",
                        durationInWords(secondsPerIndex)));
    return assumptions;
}

} // namespace keyloom::migrate
