#pragma once

#include "core/planner/trial.h"

namespace keyloom {

/// A query typed as one condition, such as `PK = 'Org#acme' AND begins_with(SK, 'User#') AND role = 'admin'`,
/// ready for tryPattern. Tests of the index's keys make the key condition and the rest the filter; without
/// an equality on the whole partition key it is a Scan. Throws a SyntaxError, or an Error for a hole.
PlannedPattern planAdHocQuery(const Chart& chart, std::size_t table, std::size_t index, std::string_view text,
                              bool descending = false);

/// The query as a hand-written pattern with an unused name. It returns the entities that the trial did, and
/// key values that match their templates become parameters, with those values as the example.
Pattern patternFromAdHocQuery(const Model& model, const ItemStore& store, const PlannedPattern& query,
                              const Trial& trial, std::string_view name = "newQuery");

} // namespace keyloom
