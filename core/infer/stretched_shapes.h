#pragma once

#include "core/infer/shapes.h"

namespace keyloom::infer {

/// A value that holds the delimiter gives its item a shape of its own, which goes back to its siblings here.
void joinStretched(const Survey& survey, std::vector<Shape>& shapes, bool oneType);

} // namespace keyloom::infer
