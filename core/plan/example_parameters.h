#pragma once

#include "core/plan/plan.h"
#include "core/store/item_store.h"

namespace keyloom {

/// `chosen`, then the pattern's `example`, then values from the first sample record that agrees with both;
/// a range takes in that record's neighbours. A parameter that none of them gives is left out.
Value exampleParameters(const ItemStore& store, const Meaning& meaning, ValueView example,
                        ValueView chosen = {}, const Task& task = Task::unwatched());

/// For completion: up to `most` values that the samples have for a parameter and that hold `typed` in any
/// case, sorted. Only records that agree with the `chosen` parameters before it count.
std::vector<Value> parameterValues(const ItemStore& store, const Meaning& meaning, std::string_view parameter,
                                   ValueView chosen = {}, std::string_view typed = {}, std::size_t most = 50,
                                   const Task& task = Task::unwatched());

} // namespace keyloom
