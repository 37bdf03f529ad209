#pragma once

#include "core/design/search.h"

namespace keyloom::design {

/// A collection, with the template of its partition key. Shards are not in it yet.
struct Partition {
    Collection collection;
    Template key;
};

/// Names each collection's partition. Those that are keyed alike share one, as the children of one parent
/// do, unless some read would be the worse for it. `chart` has the keys that are there to stay.
std::vector<Partition> partitionsOf(Catalogue& catalogue, const Filling& filling, const Chart& chart);

} // namespace keyloom::design
