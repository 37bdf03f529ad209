#pragma once

#include "core/check/rule.h"
#include "core/cost/partitions.h"

// What the rules about a partition's limits share.
namespace keyloom::check {

/// None, which saves working them out, if the bill's totals show that no partition can be at fault.
std::vector<cost::PartitionLoad> loadsOf(const Report& report, bool (*mayPassLimit)(const cost::Bill&));
/// About the entry's partition key in the load; for a marker, about the attribute that it guards.
Finding aboutLoad(const Report& report, const cost::PartitionLoad& load, std::size_t entry,
                  std::string message, std::string fix);
/// Spreads the load over enough shards that each is half full. `excess` is how many times too much it is.
void addShardRemedies(const Report& report, const cost::PartitionLoad& load, std::size_t entry, double excess,
                      Remedies& remedies);
/// The attribute that tells apart the entry's records in one of the load's partitions, if there is one.
std::optional<std::string> spreadingAttribute(const Report& report, const cost::PartitionLoad& load,
                                              std::size_t entry);

} // namespace keyloom::check
