#pragma once

#include "core/diagram/diagram.h"
#include "core/support/task.h"

// What the page and its picture share.
namespace keyloom::document {

/// For an element's content or a quoted attribute.
std::string htmlText(std::string_view text);
/// With each hole inside `<tag class="hole">`.
std::string htmlTemplate(std::string_view source, std::string_view tag);

/// A `figure` with inline SVG, which the page's style sheet colours. Throws an Error if it is too large.
std::string htmlFigure(const Diagram& diagram, Task& task);

} // namespace keyloom::document
