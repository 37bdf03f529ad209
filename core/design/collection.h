#pragma once

#include "core/design/place.h"

namespace keyloom::design {

/// One entity's part in a collection.
struct Member {
    std::size_t entry = 0;
    /// Empty if it keeps the sort key that it has, or needs none.
    Template sort;
    /// The attributes in the sort key that reads use, in order. Those that only tell items apart follow.
    Names sortedBy;
    /// The optional attributes in the sort key that some reads must do without. A record that lacks one gets
    /// `sortWithout`, which holds only the first `keptWithout` of `sortedBy`.
    Names mayLack;
    Template sortWithout;
    std::size_t keptWithout = 0;
    /// The condition for being in the index.
    std::string when;
    /// The attribute that picks its shard.
    std::string shardedBy;

    /// The attributes of `sortedBy` that every record in the index has.
    Names alwaysSortedBy() const {
        return mayLack.empty()
                   ? sortedBy
                   : Names(sortedBy.begin(), sortedBy.begin() + static_cast<std::ptrdiff_t>(keptWithout));
    }
};

/// The items that share a partition key template on one index, and the reads that they serve.
struct Collection {
    /// Positions in the brief's ways, rising.
    Positions ways;
    Names partition;
    /// The partition key, if a member has it already.
    const Template* held = nullptr;
    std::vector<Member> members;
    /// How many labels needed a mark to sort where the reads want them.
    std::size_t marks = 0;
    std::uint32_t shards = 1;
    /// Write units a second in the busiest partition, before sharding.
    double heat = 0;
    /// What it adds to the bill, with a little more for each thing that an expert would rather avoid.
    double usd = 0;

    Positions entries() const;
    /// Whether the member is keyed by its id and no more, as it would be with no design at all.
    bool isById(const Member& member, const Names& identity) const {
        return !held && shards == 1 && member.sortedBy.empty() && isSameSet(partition, identity);
    }
    bool isPlain(const Names& identity) const { return members.size() == 1 && isById(members[0], identity); }
};

/// Keys with which each of the ways is one request, if there are any. `partition` forces that choice.
std::optional<Collection> collectionOf(const Brief& brief, const Place& place, const Positions& ways,
                                       const Names* partition = nullptr);

/// What a lean index would project for these ways; none for whole items.
Names projectionFor(const Brief& brief, const Place& place, const Positions& ways);

} // namespace keyloom::design
