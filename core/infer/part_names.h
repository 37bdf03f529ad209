#pragma once

#include "core/infer/draft.h"

namespace keyloom::infer {

/// From a part's handle to the user's name for it.
using PartRenames = std::map<std::string, std::string>;

/// Gives a name and a type to each part that is stored nowhere else. The drafts are those of one table, and
/// one id gets one name in all of them.
void nameParts(std::span<Draft> drafts, const PartRenames& renames);

} // namespace keyloom::infer
