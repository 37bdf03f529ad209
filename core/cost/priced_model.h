#pragma once

#include "core/cost/partitions.h"

namespace keyloom::cost {

/// All the figures of one model, with the chart that their positions refer to.
struct PricedModel {
    Chart chart;
    Bill bill;
    std::vector<PartitionLoad> loads;
};

/// Throws nothing but Cancelled.
PricedModel priceModel(const Model& model, const Prices& prices, Detail detail,
                       Task& task = Task::unwatched());
/// For a caller that has the model's chart and plans already.
PricedModel priceModel(const Model& model, const Chart& chart, const std::vector<PlannedPattern>& plans,
                       const Prices& prices, Detail detail, const Task& task = Task::unwatched());

} // namespace keyloom::cost
