#pragma once

#include "core/layers/context.h"

namespace keyloom::layers {

/// Tells the runtime how to carry the plan out. Throws an Error if it can't.
Expr readSpecOf(Context& context, const Meaning& meaning, const Plan& plan);

} // namespace keyloom::layers
