#include "core/cost/call_cost.h"

#include "core/cost/totals.h"
#include "core/dynamo/capacity.h"

#include <cmath>

namespace keyloom::cost {
namespace {

double blocksIn(double bytes, std::size_t blockBytes) {
    // Estimates are sums of fractions, which can land a hair past a whole block.
    return std::max(1.0, std::ceil((bytes - 1e-6) / static_cast<double>(blockBytes)));
}

} // namespace

double CallCost::readUnits() const {
    return sumOf(charges, &Charge::readUnits);
}

double CallCost::writeUnits() const {
    return sumOf(charges, &Charge::writeUnits);
}

double readUnitsOf(double bytes, bool consistent) {
    return blocksIn(bytes, capacity::readUnitBytes) * (consistent ? 1 : 0.5);
}

double writeUnitsOf(double bytes) {
    return blocksIn(bytes, capacity::writeUnitBytes);
}

} // namespace keyloom::cost
