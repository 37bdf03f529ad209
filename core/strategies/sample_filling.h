#pragma once

#include "core/strategies/draft.h"

// Keeps samples in step with a strategy. Each function reads records as the draft's model admits them now,
// so call it before a change that would have them refused.
namespace keyloom {

/// The accepted samples, with defaults and computed values. Generated values are written into the samples,
/// since whatever is made from them must still agree when the model is next opened.
std::vector<Value> acceptedRecords(Draft& draft, const std::string& entity);
/// `change` gets each sample, and the record as admitted, which is absent if it is refused.
void changeSamples(Draft& draft, const std::string& entity,
                   const std::function<void(Value& sample, ValueView admitted)>& change);
/// Equal for two records exactly when they agree on these attributes of `entry`.
std::string matchKey(const ChartEntry& entry, const Names& names, ValueView record);
/// A map of those fields that the record has.
Value fieldsOf(ValueView record, const Names& names);

/// Gives each sample of `child` that names no parent one that it agrees with, taking the parents in turn.
void dealParents(Draft& draft, const ChartEntry& parent, const ChartEntry& child);
/// Sets these fields in each sample of `holder`, from the record of `source` that it names.
void copyValues(Draft& draft, const ChartEntry& source, const ChartEntry& holder, const Names& names);
/// Sets the link's counter in each sample of its parent.
void countChildren(Draft& draft, const Link& link);

} // namespace keyloom
