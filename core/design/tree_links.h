#pragma once

#include "core/design/draft.h"

namespace keyloom::design {

/// The draft's model, with links in place of its new pins wherever the entity tree gives the very same keys
/// and the link's own read is served.
Model withLinks(const Brief& brief, const Draft& draft, Task& task);

} // namespace keyloom::design
