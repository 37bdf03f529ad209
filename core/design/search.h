#pragma once

#include "core/design/arrangement.h"

namespace keyloom::design {

/// A place, with the collections that it gets.
struct Filling {
    Place place;
    std::vector<Collection> collections;
};

/// For one table: as many needs as can be placed, on the fewest new indexes, at the lowest cost. With
/// `local`, the new indexes are local ones, for consistent reads. The table itself comes first.
std::vector<Filling> searchTable(Catalogue& catalogue, std::size_t table, bool local, Task& task);

} // namespace keyloom::design
