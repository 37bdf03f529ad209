#include "core/cost/priced_model.h"

#include "core/planner/planned_patterns.h"

namespace keyloom::cost {

PricedModel priceModel(const Model& model, const Prices& prices, Detail detail, Task& task) {
    const Chart chart = flatten(model);
    return priceModel(model, chart, planPatterns(model, chart, task), prices, detail, task);
}

PricedModel priceModel(const Model& model, const Chart& chart, const std::vector<PlannedPattern>& plans,
                       const Prices& prices, Detail detail, const Task& task) {
    const Estimates estimates(model, chart);
    PricedModel priced{chart, billOf(estimates, plans, prices, detail, task)};
    priced.loads = partitionLoadsOf(estimates, priced.bill, detail);
    return priced;
}

} // namespace keyloom::cost
