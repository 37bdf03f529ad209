#pragma once

#include "core/cost/bill.h"

namespace keyloom::cost {

/// What that many units cost on demand.
double onDemandUsd(const Prices& prices, double readUnits, double writeUnits);

/// Each table and index, with its storage and the traffic that the patterns give it.
std::vector<IndexCost> indexCostsOf(const Estimates& estimates, const std::vector<PatternCost>& patterns,
                                    const Prices& prices, Detail detail);

} // namespace keyloom::cost
