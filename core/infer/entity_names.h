#pragma once

#include "core/infer/grouping.h"

namespace keyloom::infer {

/// The shapes of one type or one facet, under its name; or, with no name, of the other items.
using ShapeSet = Named<std::vector<Shape>>;

/// A group like `model` for each shape, in order of first appearance, with a name that is not `taken`.
std::vector<Group> namedGroups(const Group& model, const std::vector<ShapeSet>& sets,
                               std::vector<std::string> taken);

/// Words from the table's names and keys, which its short labels may stand for.
std::vector<std::string> vocabularyOf(const Survey& survey);

} // namespace keyloom::infer
