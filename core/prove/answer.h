#pragma once

#include "core/prove/questions.h"

namespace keyloom::prove {

/// Proved if no question's fault can occur. Otherwise the first witness, or else why the first open question
/// stayed open.
Proof answer(const Chart& chart, const std::vector<Question>& questions, Effort effort);

} // namespace keyloom::prove
