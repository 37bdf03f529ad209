#pragma once

#include "core/infer/survey.h"

namespace keyloom::infer {

/// Sets the survey's type attribute, or clears it. Its values must go with the structure of the
/// items: an attribute called Type may be ordinary data.
void findTypeAttribute(Survey& survey);

} // namespace keyloom::infer
