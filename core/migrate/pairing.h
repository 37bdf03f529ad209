#pragma once

#include "core/migrate/versions.h"

// A model has no lasting ids, so a rename shows only in what it leaves the same.
namespace keyloom::migrate {

/// The entities that are in both versions, with only their positions filled in.
std::vector<EntityChange> pairEntities(const Version& before, const Version& after);

/// Gives `before` the new names of attributes whose samples show them to be renamed, and records each.
void followAttributeRenames(Version& before, const Version& after, std::vector<EntityChange>& entities);

} // namespace keyloom::migrate
