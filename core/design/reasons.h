#pragma once

#include "core/design/draft.h"

// Why each choice was made, in sentences.
namespace keyloom::design {

std::string reasonForIndex(const Brief& brief, const Filling& filling, const Index& index);

/// Gives each entity with new keys a reason, and adds it to the entity's description.
void addReasonsForKeys(const Brief& brief, Draft& draft);

/// Why no table key can hold the attribute, as in "status can change". Empty if one can.
std::string whyNotInTableKey(const EntityFacts& facts, const std::string& attribute);

} // namespace keyloom::design
