#pragma once

#include "core/infer/draft.h"

namespace keyloom::infer {

/// An entity with all its keys pinned, and what is needed to read its records out of items.
struct DraftedEntity {
    Entity entity;
    /// Attributes that are stored nowhere, and say only whether an item has the named key.
    std::vector<Named<std::string>> flags;
};

/// The draft's parts must have their names. `typeAttribute` is the table's, and `delimiter` the model's.
DraftedEntity entityOf(Draft& draft, const std::string& typeAttribute, std::string_view delimiter);

} // namespace keyloom::infer
