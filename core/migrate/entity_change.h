#pragma once

#include "core/migrate/versions.h"

namespace keyloom::migrate {

/// Fills in what changes, for a pair of entities whose positions and renames are known.
void describeChange(const Chart& before, const Chart& after, EntityChange& change);

/// The entry's way to fill the named key attribute; null if it has none.
const ChartKey* keyNamed(const Chart& chart, const ChartEntry& entry, std::string_view name);
/// That key's template with the conditions on it, for people; empty if it has none.
std::string keyText(const Chart& chart, const ChartEntry& entry, std::string_view name);
/// Whether some key of the entry has a hole for the attribute.
bool isInATemplate(const ChartEntry& entry, const std::string& name);

} // namespace keyloom::migrate
