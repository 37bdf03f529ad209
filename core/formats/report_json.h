#pragma once

#include "core/check/fixes.h"

namespace keyloom {

/// What `check --format json` writes: findings, verdicts, write impacts, and any fixes that were applied.
Value reportJson(const Report& report, const std::vector<AppliedFix>& applied = {});

/// SARIF 2.1.0. `text` is that of the model file at `path`, in which each finding gets its line.
Value reportSarif(const Report& report, const std::string& path, std::string_view text);

} // namespace keyloom
