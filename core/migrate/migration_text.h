#pragma once

#include "core/migrate/blocks.h"
#include "core/migrate/migration.h"

namespace keyloom::migrate {

Blocks describe(const Migration& migration);
/// docs/migration.md lists the fields.
Value toJsonValue(const Migration& migration);

/// For the reports of a run too. `position` counts from 0.
Block stepBlock(const Migration& migration, std::size_t position);
Value stepJson(const Migration& migration, std::size_t position);
/// Adds nothing if there are no lines.
void addSection(Blocks& blocks, const std::string& heading, const std::vector<std::string>& lines);

} // namespace keyloom::migrate
