#pragma once

#include "core/check/report.h"
#include "core/store/sample_faults.h"

namespace keyloom::check {

/// A finding for each of the first few samples of an entity whose fault is `wanted`.
void addSampleFindings(const Report& report, const std::function<bool(const SampleFault&)>& wanted,
                       std::string_view fix, std::vector<Finding>& findings);

/// Nothing refuses a table's literal items for their size. `faultOf` gives words that follow "item 3", or
/// none.
void addLiteralItemFindings(const Report& report,
                            const std::function<std::string(const TableLayout&, const ItemView&)>& faultOf,
                            std::string_view fix, std::vector<Finding>& findings);

} // namespace keyloom::check
