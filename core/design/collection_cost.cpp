#include "core/design/collection_cost.h"

#include "core/cost/call_cost.h"
#include "core/dynamo/capacity.h"
#include "core/dynamo/condition_syntax.h"

#include <cmath>

namespace keyloom::design {
namespace {

constexpr double mostShards = 200;
constexpr double usualValueBytes = 16;
/// Outweighs any saving short of an index.
constexpr double rekeyingUsd = 1e9;
/// A filter, or a read by id that is no GetItem, counts as this much more in each item. That outweighs a
/// longer key, and not an index entry that it saves.
constexpr double blemishBytes = 80;

double bytesRead(const Brief& brief, const Way& way, const Names& projected) {
    const Positions& entries = brief.needs[way.need].entries;
    double bytes = 0;
    for (const std::size_t entry : entries)
        bytes += brief.workload.bytes(entry, projected) / static_cast<double>(entries.size());
    return way.examined * bytes;
}

double lengthOf(const Template& text) {

    double length = 0;
    for (const Template::Part& part : text.parts())
        length += part.isHole ? usualValueBytes : static_cast<double>(part.text.size());
    return length;
}

class Pricer {
public:
    Pricer(const Brief& brief, const Place& place, Collection& collection)
        : m_brief(brief), m_place(place), m_collection(collection), m_workload(brief.workload),
          m_projected(projectionFor(brief, place, collection.ways)) {}

    void run() {
        for (const Member& member : m_collection.members)
            if (slotAt(m_brief, m_place, member.entry) != Slot::Taken)
                addMember(member);
        shard();
        for (const std::size_t way : m_collection.ways)
            if (!m_brief.needOf(way).isAnchor)
                addRead(m_brief.ways[way]);
    }

private:
    double shareOf(const Member& member) const {
        double share = cost::shareHaving(m_brief.workload.population(), m_brief.chart.entries[member.entry],
                                         unionOf(m_collection.partition, member.alwaysSortedBy()));
        double sparse = 1;
        for (const std::size_t way : m_collection.ways)
            if (contains(m_brief.needOf(way).entries, member.entry) && !member.when.empty())
                sparse = std::min(sparse, m_brief.ways[way].share);
        return share * sparse;
    }

    /// What the member's keys here add to its item.
    double keyBytes(const Member& member) const {
        constexpr double nameBytes = 6;
        constexpr double partitionPartBytes = 24;
        if (m_place.owner)
            return 0;
        const double partition =
            m_place.local
                ? 0
                : nameBytes + partitionPartBytes * static_cast<double>(m_collection.partition.size());
        return partition + (m_place.sortAttribute.empty() ? nameBytes + lengthOf(member.sort) : 0);
    }

    /// Whether a design that is under way has reads that use the entry's present table key.
    bool isEstablished(std::size_t entry) const {
        return !m_brief.blank[m_place.table] && m_brief.slots[entry][0] == Slot::Free &&
               std::ranges::any_of(m_brief.needs, [&](const Need& need) {
                   return m_brief.standing.served[need.read] && contains(need.entries, entry);
               });
    }

    void addMember(const Member& member) {
        const Names keyed = unionOf(m_collection.partition, member.sortedBy);
        const double share = shareOf(member);
        const auto writes = m_workload.writesTo(
            member.entry, unionOf(keyed, attributesOf(parseCondition(member.when))), m_projected);
        m_collection.heat +=
            writes.peakUnits * share * m_workload.busiestShare(member.entry, m_collection.partition);
        if (!m_place.isTable()) {

            const double bytes =
                m_workload.bytes(member.entry, m_projected) + capacity::overheadBytes + keyBytes(member);
            m_collection.usd += share * (writes.usd + m_workload.storageUsd(member.entry, bytes)) +
                                keyBytes(member) * m_brief.usdPerByte[member.entry];
            return;
        }
        // The table holds the item anyway, so only what its key gains over the id counts.
        const Names& identity = m_brief.chart.entries[member.entry].identity;
        const auto extra = static_cast<double>(without(keyed, identity).size());
        m_collection.usd += extra * usualValueBytes * m_brief.usdPerByte[member.entry];
        if (!m_collection.isById(member, identity) && isEstablished(member.entry))
            m_collection.usd += rekeyingUsd;
    }

    double unitsPerShard(const Way& way, double shards) const {
        const Meaning& meaning = m_brief.meaningOf(m_brief.needs[way.need]);
        return cost::readUnitsOf(bytesRead(m_brief, way, m_projected) / (meaning.limit ? 1 : shards),
                                 meaning.consistent);
    }

    bool fansOut(const Way& way) const {
        return !contains(way.fixed, m_collection.members[0].shardedBy) || m_collection.members.size() > 1;
    }

    /// Read units a second in the busiest shard.
    double readHeat(double shards) const {
        double heat = 0;
        for (const std::size_t position : m_collection.ways) {
            const Way& way = m_brief.ways[position];
            const Need& need = m_brief.needs[way.need];
            const double calls = need.isAnchor ? 0 : Workload::peakOf(m_brief.readOf(need).pattern);
            heat += calls * (fansOut(way) ? unitsPerShard(way, shards) : unitsPerShard(way, 1) / shards);
        }
        return heat * m_workload.population().busiestShare(m_collection.members[0].entry,
                                                           cost::termsOf(m_collection.partition));
    }

    /// Shards spread writes. They spread reads only where each shard then gives less.
    void shard() {
        constexpr double mostReadHeat = 3 * mostHeat;
        bool canShard = !m_collection.held;
        for (Member& member : m_collection.members) {
            const Names rest = without(m_brief.chart.entries[member.entry].identity, m_collection.partition);
            const auto isFixed = [&](const std::string& name) {
                return std::ranges::any_of(m_collection.ways, [&](std::size_t way) {
                    return contains(m_brief.ways[way].fixed, name);
                });
            };
            const Names varied = those(rest, [&](const std::string& name) {
                return !m_brief.facts[member.entry][name].hasFewValues;
            });
            const Names known = those(varied, isFixed);
            canShard = canShard && !varied.empty();
            member.shardedBy = !known.empty() ? known.back() : !varied.empty() ? varied.back() : "";
        }
        double shards = m_collection.heat > mostHeat
                            ? std::min(mostShards, std::ceil(m_collection.heat * 1.5 / mostHeat))
                            : 1;
        if (canShard && readHeat(shards) > mostReadHeat && readHeat(mostShards) <= mostReadHeat)
            while (readHeat(shards) > mostReadHeat)
                ++shards;
        m_collection.shards = canShard ? static_cast<std::uint32_t>(shards) : 1;
        for (Member& member : m_collection.members)
            if (m_collection.shards == 1)
                member.shardedBy.clear();
    }

    void addRead(const Way& way) {
        const Need& need = m_brief.needs[way.need];
        const double requests = fansOut(way) ? m_collection.shards : 1;
        const std::size_t entry = need.entries[0];
        const bool isById =
            need.entries.size() == 1 && isSameSet(m_brief.chart.entries[entry].identity, way.fixed);
        m_collection.usd += m_workload.readUsd(m_brief.readOf(need), requests * unitsPerShard(way, requests));
        if (!way.filtered.empty() || (isById && !m_place.isTable()))
            m_collection.usd += blemishBytes * m_brief.usdPerByte[entry];
    }

    const Brief& m_brief;
    const Place& m_place;
    Collection& m_collection;
    const Workload& m_workload;
    Names m_projected;
};

} // namespace

void shardAndPrice(const Brief& brief, const Place& place, Collection& collection) {
    Pricer(brief, place, collection).run();
}

double leastUsdOf(const Brief& brief, const Way& way) {
    const Need& need = brief.needs[way.need];
    const double units =
        cost::readUnitsOf(bytesRead(brief, way, need.projected), brief.meaningOf(need).consistent);
    return need.isAnchor ? 0 : brief.workload.readUsd(brief.readOf(need), units);
}

} // namespace keyloom::design
