#pragma once

#include "core/design/arrangement.h"
#include "core/design/stage.h"

namespace keyloom::design {

/// A place, with the collections that it gets.
struct Filling {
    Place place;
    std::vector<Collection> collections;
};

/// The indexes that a search may add. Local ones are only for consistent reads.
enum class Growth { None, Global, Local };

/// For one table: as many needs as can be placed, on the fewest new indexes, at the lowest cost. The table
/// itself comes first.
std::vector<Filling> searchTable(Catalogue& catalogue, std::size_t table, Growth growth, const Stage& stage);

} // namespace keyloom::design
