#pragma once

#include "core/infer/anchors.h"

namespace keyloom::infer {

/// The template that gives these values of one key. It adds its parts to the draft, and may find that a few
/// items don't fit.
Template learnTemplate(Draft& draft, std::size_t key, const Cells& cells);

} // namespace keyloom::infer
