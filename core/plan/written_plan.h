#pragma once

#include "core/plan/plan.h"

namespace keyloom {

/// An `index` alone is not a plan: it tells the planner where to look.
bool hasWrittenPlan(const Pattern& pattern);

/// The pattern's `index`. Throws an Error that suggests the nearest name.
std::size_t indexNamed(const TableLayout& table, std::string_view name);

/// The pattern's own plan, as written, even if DynamoDB would reject it: a GetItem where the table's key is
/// whole and there is no filter, and a Scan where there is no key condition. Throws an Error.
Plan writtenPlan(const Chart& chart, const Meaning& meaning, const Pattern& pattern);

/// Whether the index's sort key holds `orderBy` inverted, so that rising keys are falling values.
bool runsAgainstKeys(const Chart& chart, const Meaning& meaning, std::size_t index);
bool isInverted(const Template::Part& hole);

/// Whether the plan is a Query that a GetItem can replace.
bool namesOneItem(const TableLayout& table, const Plan& plan);

} // namespace keyloom
