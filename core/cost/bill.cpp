#include "core/cost/bill.h"

#include "core/cost/index_costs.h"
#include "core/cost/totals.h"
#include "core/planner/planned_patterns.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::cost {
namespace {

class Biller {
public:
    Biller(const Estimates& estimates, const std::vector<PlannedPattern>& plans, const Prices& prices,
           Detail detail)
        : m_estimates(estimates), m_plans(plans), m_prices(prices), m_explains(detail == Detail::Arithmetic) {
    }

    /// `planned` is null for a write.
    PatternCost costOf(const Pattern& pattern, const PlannedPattern* planned) const {
        PatternCost cost{.name = pattern.name, .working = {m_explains}};
        cost.call = planned ? withFollowers(*planned, &cost.working, m_plans.size())
                            : costOfWrite(m_estimates, pattern, &cost.working);
        cost.readUnits = cost.call.readUnits();
        cost.writeUnits = cost.call.writeUnits();
        setRates(pattern, cost);
        setDollars(cost);
        return cost;
    }

private:
    CallCost withFollowers(const PlannedPattern& planned, Working* working, std::size_t depth) const {
        CallCost cost = costOfRead(m_estimates, planned, working);
        const PlannedPattern* follower = findNamed(m_plans, planned.pattern.then);
        if (planned.pattern.then.empty() || !follower || cost.charges.empty() || depth == 0)
            return cost;
        Working theirs;
        CallCost each = withFollowers(*follower, &theirs, depth - 1);
        working->assumed = working->assumed || theirs.assumed;
        note(working, [&] {
            return Step{"Then " + follower->name,
                        fmt::format("{} × {} = {}", figure(cost.results, "call"), figure(each.readUnits()),
                                    figure(cost.results * each.readUnits(), "read unit")),
                        Subject::ofPattern(follower->name)};
        });
        for (Charge& charge : each.charges) {
            charge.readUnits = bounded(charge.readUnits * cost.results);
            cost.charges.push_back(std::move(charge));
        }
        return cost;
    }

    /// The writes of a transaction happen together, so one with no rate takes another's. Else null.
    const Pattern* rateGiver(const Pattern& pattern) const {

        if (!hasRate(pattern) && pattern.isWrite() && !pattern.transaction.empty())
            for (const Pattern& other : m_estimates.model.patterns)
                if (other.isWrite() && other.transaction == pattern.transaction && hasRate(other))
                    return &other;
        return nullptr;
    }

    void setRates(const Pattern& pattern, PatternCost& cost) const {
        const Pattern* partner = rateGiver(pattern);
        const Pattern& giver = partner ? *partner : pattern;
        cost.rateFrom = giver.name;
        cost.perMonth = bounded(giver.perMonth.value_or(giver.peakPerSecond.value_or(0) * secondsPerMonth));
        const double mean = cost.perMonth / secondsPerMonth;
        cost.peakPerSecond = std::max(bounded(giver.peakPerSecond.value_or(0)), mean);
        const Subject subject = Subject::ofPattern(pattern.name);
        const auto monthly = [&] {
            const std::string basis = partner             ? ", as " + giver.name + " in the same transaction"
                                      : giver.perMonth    ? ""
                                      : cost.perMonth > 0 ? ", as if the peak never ended"
                                                          : ", as none are stated";
            return Step{"Calls a month", figure(cost.perMonth) + basis, subject, "perMonth"};
        };
        note(&cost.working, monthly, !giver.perMonth);
        if (cost.perMonth == 0 && cost.peakPerSecond == 0)
            return;
        // Only provisioned capacity depends on the peak.
        cost.isSteady = giver.peakPerSecond.value_or(0) < cost.peakPerSecond;
        if (m_explains)
            cost.working.add(
                {"Peak calls a second",
                 figure(cost.peakPerSecond) + (cost.isSteady ? ", as if traffic were steady" : ""), subject,
                 "peakPerSecond"},
                cost.isSteady);
        cost.working.assumed =
            cost.working.assumed ||
            (cost.isSteady && std::ranges::any_of(cost.call.charges, [&](const Charge& charge) {
                 return isProvisioned(charge);
             }));
    }

    bool isProvisioned(const Charge& charge) const {
        return m_estimates.model.tables[charge.table].billing == Billing::Provisioned;
    }

    /// Prices the call's reads or its writes on the tables of one mode. Returns the arithmetic, if it is
    /// wanted.
    std::string addDollars(PatternCost& cost, bool reads, bool provisioned) const {
        const double units = sumOf(cost.call.charges, [&](const Charge& charge) {
            return isProvisioned(charge) != provisioned ? 0 : reads ? charge.readUnits : charge.writeUnits;
        });
        const double onDemandPrice = reads ? m_prices.millionReadUnits : m_prices.millionWriteUnits;
        const double hourlyPrice = reads ? m_prices.readCapacityHour : m_prices.writeCapacityHour;
        const double usdPerPeakCall = units * hourlyPrice * hoursPerMonth;
        const double usd =
            provisioned ? usdPerPeakCall * cost.peakPerSecond : units * cost.perMonth / 1e6 * onDemandPrice;
        cost.monthlyUsd += usd;
        cost.readUsd += reads ? usd : 0;
        cost.usdPerCall += cost.perMonth > 0 ? usd / cost.perMonth
                           : provisioned     ? usdPerPeakCall / secondsPerMonth
                                             : units / 1e6 * onDemandPrice;
        if (!m_explains || usd == 0)
            return "";
        const std::string each = figure(units, reads ? "read unit" : "write unit");
        return provisioned ? fmt::format("{} a second × {} × {} × {} hours", figure(cost.peakPerSecond), each,
                                         exactDollars(hourlyPrice), hoursPerMonth)
                           : fmt::format("{} × {} × {} a million", figure(cost.perMonth), each,
                                         exactDollars(onDemandPrice));
    }

    void setDollars(PatternCost& cost) const {
        std::vector<std::string> terms;
        for (const bool provisioned : {false, true})
            for (const bool reads : {true, false})
                if (std::string term = addDollars(cost, reads, provisioned); !term.empty())
                    terms.push_back(std::move(term));
        if (!terms.empty())
            cost.working.add({"A month", join(terms, " + ") + " = " + dollars(cost.monthlyUsd)}, false);
    }

    const Estimates& m_estimates;
    const std::vector<PlannedPattern>& m_plans;
    const Prices& m_prices;
    bool m_explains;
};

} // namespace

bool hasRate(const Pattern& pattern) {
    return pattern.perMonth || pattern.peakPerSecond;
}

bool Bill::hasWorkload() const {
    return std::ranges::any_of(patterns, [](const PatternCost& each) { return each.peakPerSecond > 0; }) ||
           std::ranges::any_of(indexes, [](const IndexCost& each) { return each.items > 0; });
}

bool Bill::restsOnAssumptions() const {
    return std::ranges::any_of(
        indexes, [](const IndexCost& each) { return each.working.assumed || each.storageWorking.assumed; });
}

Bill billOf(const Estimates& estimates, const std::vector<PlannedPattern>& plans, const Prices& prices,
            Detail detail, const Task& task) {
    const Model& model = estimates.model;
    const Biller biller(estimates, plans, prices, detail);
    Bill bill;
    for (const PlannedPattern& planned : plans)
        if (detail != Detail::Totals && planned.fromLink && !findNamed(model.patterns, planned.name))
            bill.patterns.push_back(biller.costOf(planned.pattern, &planned));
    for (const Pattern& pattern : model.patterns) {
        task.throwIfCancelled();
        if (pattern.isWrite())
            bill.patterns.push_back(biller.costOf(pattern, nullptr));
        else if (const PlannedPattern* planned = findNamed(plans, pattern.name);
                 planned && (detail != Detail::Totals || hasRate(pattern)))
            bill.patterns.push_back(biller.costOf(pattern, planned));
    }
    bill.indexes = indexCostsOf(estimates, bill.patterns, prices, detail);
    bill.storageUsd = sumOf(bill.indexes, &IndexCost::storageUsd);
    bill.onDemandUsd = sumOf(bill.indexes, &IndexCost::onDemandUsd);
    bill.provisionedUsd = sumOf(bill.indexes, &IndexCost::provisionedUsd);
    bill.monthlyUsd = sumOf(bill.indexes, &IndexCost::monthlyUsd);
    if (std::ranges::count(model.tables, Billing::Provisioned, &Table::billing) != 0)
        bill.idleUsd =
            std::max(0.0, bill.monthlyUsd - bill.storageUsd - sumOf(bill.patterns, &PatternCost::monthlyUsd));
    for (std::size_t entity = 0; entity < model.entities.size(); ++entity)
        if (!estimates.population.isCounted(entity))
            bill.uncounted.push_back(model.entities[entity].name);
    return bill;
}

Bill billOf(const Model& model, const Chart& chart, const std::vector<PlannedPattern>& plans,
            const Prices& prices, Detail detail) {
    return billOf(Estimates(model, chart), plans, prices, detail);
}

Bill billOf(const Model& model, const Prices& prices, Detail detail) {
    const Chart chart = flatten(model);
    return billOf(model, chart, planPatterns(model, chart), prices, detail);
}

} // namespace keyloom::cost
