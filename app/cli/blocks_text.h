#pragma once

#include "core/migrate/blocks.h"

namespace keyloom::cli {

/// For a terminal, or with `colour` false, for a file.
std::string blocksText(const migrate::Blocks& blocks, bool colour = true);

} // namespace keyloom::cli
