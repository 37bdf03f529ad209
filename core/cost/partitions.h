#pragma once

#include "core/cost/bill.h"

namespace keyloom::cost {

/// What one pattern puts on a partition, in units a second at its peak.
struct Contribution {
    std::string pattern;
    /// A position in the chart's entries.
    std::size_t entry = 0;
    /// `peakPerSecond` × `unitsPerCall` × `share` is `units`.
    double peakPerSecond = 0;
    double unitsPerCall = 0;
    double share = 1;
    double units = 0;

    std::string arithmetic() const;
};

struct Traffic {
    double units = 0;
    /// Largest first.
    std::vector<Contribution> contributions;
};

/// The partitions of a table or global index whose keys are made alike. A local index counts with its table.
struct PartitionLoad {
    /// Positions in the chart's tables, and in that table's indexes.
    std::size_t table = 0;
    std::size_t index = 0;
    /// The partition key's template, and that with its place: "Org#{orgId} in GSI1".
    std::string key;
    std::string name;
    /// Positions in the chart's entries, with the one that takes the most room first.
    std::vector<std::size_t> entries;
    double partitions = 1;
    double meanItems = 0;
    double meanBytes = 0;
    /// Above the mean only where `hottestShare` says that the values are uneven.
    double largestItems = 0;
    double largestBytes = 0;
    /// Its table has a local index, so that a partition can't pass 10 GB.
    bool isCapped = false;
    /// On the busiest partition, with all patterns at their peaks together.
    Traffic reads;
    Traffic writes;
    Working sizeWorking;
    Working trafficWorking;

    /// The share of a partition's limit that its reads or its writes take, whichever is more.
    double heat() const;
    bool isHot() const;
    bool isTooLarge() const;
};

/// `bill` is that of the estimates. In the order of tables, indexes and entities.
std::vector<PartitionLoad> partitionLoadsOf(const Estimates& estimates, const Bill& bill,
                                            Detail detail = Detail::Figures);

} // namespace keyloom::cost
