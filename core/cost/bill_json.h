#pragma once

#include "core/cost/comparison.h"
#include "core/cost/partitions.h"

namespace keyloom::cost {

/// Has the arithmetic too, if the bill and the loads do.
Value billJson(const Chart& chart, const Bill& bill, const std::vector<PartitionLoad>& loads);
Value comparisonJson(const Comparison& comparison);

} // namespace keyloom::cost
