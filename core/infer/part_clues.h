#pragma once

#include "core/infer/draft.h"

#include <algorithm>

// What a key part's place and values say about it.
namespace keyloom::infer {

template <class Test>
bool allValues(const KeyPart& part, Test&& test) {
    return std::ranges::all_of(part.values, [&](ValueView value) { return !value || test(value.bytes()); });
}

std::vector<ValueView> presentValues(const KeyPart& part);
bool inTableKey(const Draft& draft, const KeyPart& part);
/// Whether no part of the table's keys comes after it.
bool endsIdentity(const Draft& draft, const KeyPart& part);
/// What the facet or the key's own name calls the part: State#Date names both of its holes.
std::string hintFor(const Draft& draft, const KeyPart& part);
/// "date" or "email", if the values show what they are.
std::string shapeOf(const KeyPart& part);
/// The stored attribute that the part seems meant to be, by its name or by most of its values, but is not.
const Column* rivalOf(const Draft& draft, const KeyPart& part, const std::string& name);

} // namespace keyloom::infer
