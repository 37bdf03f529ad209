#pragma once

#include "core/cost/call_cost.h"
#include "core/cost/prices.h"
#include "core/support/task.h"

// A month's bill in US dollars, with no free tier. docs/cost.md gives the rules.
namespace keyloom::cost {

struct PatternCost {
    std::string name;
    /// Per call, with indexes, copies and the reads that follow it.
    double readUnits = 0;
    double writeUnits = 0;
    /// Stated, or else taken from the other as if traffic were steady.
    double perMonth = 0;
    double peakPerSecond = 0;
    /// No peak above the mean is stated.
    bool isSteady = false;
    /// The pattern that states its rate: itself, or another write of its transaction.
    std::string rateFrom;
    /// As its tables are billed, and the part of that for reading.
    double monthlyUsd = 0;
    double readUsd = 0;
    /// What one more call a month adds.
    double usdPerCall = 0;
    CallCost call;
    Working working;
};

/// A table itself, or one of its indexes.
struct IndexCost {
    /// Positions in the chart's tables, and in that table's indexes.
    std::size_t table = 0;
    std::size_t index = 0;
    /// "App", "App · GSI1".
    std::string name;
    /// Of the entities that have a count. The bytes include DynamoDB's overhead.
    double items = 0;
    double bytes = 0;
    double storageUsd = 0;
    /// Units in a month, and in the busiest second.
    double readUnits = 0;
    double writeUnits = 0;
    double peakReadUnits = 0;
    double peakWriteUnits = 0;
    /// As its table is billed.
    double readUsd = 0;
    double writeUsd = 0;
    /// With storage: in each mode, and as its table is billed.
    double onDemandUsd = 0;
    double provisionedUsd = 0;
    double monthlyUsd = 0;
    Working storageWorking;
    Working working;
};

struct Bill {
    /// Links that no pattern refines, and then the model's patterns in its order.
    std::vector<PatternCost> patterns;
    /// Each table, followed by its indexes.
    std::vector<IndexCost> indexes;
    double storageUsd = 0;
    /// What rounding provisioned capacity up to whole units adds.
    double idleUsd = 0;
    /// With storage: with every table in one mode, and with each billed as the model says.
    double onDemandUsd = 0;
    double provisionedUsd = 0;
    double monthlyUsd = 0;
    /// The entities whose storage is left out, as no count reaches them.
    std::vector<std::string> uncounted;

    Billing cheaper() const {
        return provisionedUsd < onDemandUsd ? Billing::Provisioned : Billing::OnDemand;
    }
    /// Whether some pattern has a rate, or some entity a count.
    bool hasWorkload() const;
    bool restsOnAssumptions() const;
};

bool hasRate(const Pattern& pattern);

enum class Detail {
    Totals,    ///< As Figures, but without the reads that have no rate, which add nothing.
    Figures,   ///< Makes no text, and so is faster.
    Arithmetic ///< Fills each working's steps.
};

/// `plans` are the reads of the estimates' model, as planPatterns gives them. Throws nothing but Cancelled.
Bill billOf(const Estimates& estimates, const std::vector<PlannedPattern>& plans,
            const Prices& prices = Prices::bundled(), Detail detail = Detail::Figures,
            const Task& task = Task::unwatched());
Bill billOf(const Model& model, const Chart& chart, const std::vector<PlannedPattern>& plans,
            const Prices& prices = Prices::bundled(), Detail detail = Detail::Figures);
/// Flattens and plans it first.
Bill billOf(const Model& model, const Prices& prices = Prices::bundled(), Detail detail = Detail::Figures);

} // namespace keyloom::cost
