#pragma once

#include "core/infer/draft.h"

namespace keyloom::infer {

/// Fills in the draft's keys and their parts. Parts that are stored nowhere else get placeholders for names.
void learnKeys(Draft& draft);

} // namespace keyloom::infer
