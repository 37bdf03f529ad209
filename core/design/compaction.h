#pragma once

#include "core/design/draft.h"

namespace keyloom::design {

/// In tables that had no design, stops storing what the keys say already: the attributes that can be read
/// back from them, and the type attribute. Whatever a filter, an index or a write's condition reads stays.
Draft compacted(const Brief& brief, Draft draft);

} // namespace keyloom::design
