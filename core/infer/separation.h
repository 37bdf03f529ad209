#pragma once

#include "core/infer/draft.h"

namespace keyloom::infer {

/// A condition on stored attributes that holds for the `wanted` items and for no others `among` these, if
/// there is one that is unlikely to do so by chance.
std::optional<Condition> separatingCondition(const Draft& draft, const Marks& wanted, const Marks& among);

} // namespace keyloom::infer
