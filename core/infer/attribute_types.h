#pragma once

#include "core/infer/draft.h"

namespace keyloom::infer {

/// The stored attributes of the draft's items. `withType` includes the one that holds their type.
std::vector<Attribute> storedAttributes(const Draft& draft, bool withType);

/// How keys hold a value that is stored nowhere else.
struct PartType {
    Attribute attribute;
    std::vector<Filter> filters;
};
/// `values` are what the keys hold of it, in any entity. `part` is one of its uses.
PartType partTypeOf(const KeyPart& part, const std::vector<ValueView>& values);

} // namespace keyloom::infer
