#pragma once

#include "core/migrate/blocks.h"
#include "core/migrate/run.h"

namespace keyloom::migrate {

/// What the user must give to allow a drop or a refresh: a flag, or a check box.
struct OptionNames {
    std::string drop;
    std::string refresh;
};

/// One sentence.
std::string verdictOf(const Migration& migration, const RunResult& result);
/// What each step did, without the verdict.
Blocks describe(const Migration& migration, const RunResult& result, const OptionNames& names);
Value toJsonValue(const Migration& migration, const RunResult& result);

} // namespace keyloom::migrate
