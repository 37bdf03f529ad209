#include "core/design/partition_keys.h"

#include "core/design/sort_keys.h"
#include "core/edit/naming.h"

namespace keyloom::design {
namespace {

/// Templates with the same one can give the same key.
std::string skeletonOf(const Template& text) {
    std::string skeleton;
    for (const Template::Part& part : text.parts())
        skeleton += part.isHole ? "{}" : part.text;
    return skeleton;
}

class Namer {
public:
    Namer(Catalogue& catalogue, const Filling& filling, const Chart& chart)
        : m_catalogue(catalogue), m_brief(catalogue.brief()), m_place(filling.place), m_chart(chart) {
        for (const Collection& collection : filling.collections)
            for (const std::size_t entry : collection.entries())
                if (slotAt(m_brief, m_place, entry) == Slot::Free)
                    m_rekeyed.push_back(entry);
    }

    void add(const Collection& collection) {
        const Template key = collection.held ? *collection.held : keyOf(collection);
        for (Partition& partition : m_partitions)
            if (partition.key == key && merge(partition.collection, collection))
                return;
        makeUnique(m_partitions.emplace_back(Partition{collection, key}));
    }

    std::vector<Partition> take() { return std::move(m_partitions); }

private:
    Template constantKeyOf(const Collection& collection) const {
        const Member& first = collection.members[0];
        const std::string& label = m_brief.labels[first.entry];
        if (m_brief.options.compact && m_brief.blank[m_place.table])
            return Template::literal(label);
        return Template::literal(first.when.empty()
                                     ? plural(label)
                                     : capitalised(m_brief.readOf(m_brief.needOf(collection.ways[0])).name));
    }

    /// As a path reads: "Org#{orgId}#Status#{status}".
    Template keyOf(const Collection& collection) const {
        if (collection.partition.empty())
            return constantKeyOf(collection);
        const EntityFacts& facts = m_brief.facts[collection.members[0].entry];
        Names attributes = collection.partition;
        std::ranges::stable_partition(attributes, [&](const std::string& name) {
            return !facts[name].freeText && !m_brief.identifiedBy({name}).empty();
        });
        Template key;
        Names path;
        for (const std::string& name : attributes) {
            path.push_back(name);
            const bool endsPath = m_brief.identifiedBy({name}).empty() && !m_brief.identifiedBy(path).empty();
            const std::string label = m_brief.labelOf(endsPath ? path : Names{name}, collection.entries());
            key = m_brief.joined({key, Template::literal(label), facts[name].hole()});
        }
        return key;
    }

    /// A strict bound is exact only if nothing lies beyond it, and an order of numbers has no room for
    /// labels.
    bool canShare(const Collection& collection) const {
        return m_place.sortsByTemplate() && collection.shards == 1 &&
               std::ranges::all_of(collection.ways, [&](std::size_t way) {
                   const Meaning& meaning = m_brief.meaningOf(m_brief.needOf(way));
                   const bool isStrict = meaning.range == Range::Before || meaning.range == Range::After ||
                                         contains(attributesOf(meaning.where), m_brief.ways[way].order);
                   return !isStrict && m_catalogue.isTrusted(m_place, way);
               });
    }

    bool merge(Collection& first, const Collection& second) const {
        if (!first.held && !(canShare(first) && canShare(second)))
            return false;
        Positions ways = unionOf(first.ways, second.ways);
        std::ranges::sort(ways);
        auto both = collectionOf(m_brief, m_place, ways, &first.partition);
        if (!both || both->shards > 1 || (!second.held && both->marks > first.marks + second.marks))
            return false;
        first = std::move(*both);
        return true;
    }

    /// Whether the collection can move in beside an entity that is in its partition already.
    bool getsOnWith(const Collection& collection, std::size_t neighbour) const {
        const std::string label = heldLabel(m_chart, *m_place.index, neighbour);
        const auto readsWidely = [&](const PlannedPattern& read) {
            return read.plan && read.plan->table == m_place.table && read.plan->index == *m_place.index &&
                   (read.meaning->returns.empty() || contains(read.meaning->entries(), neighbour)) &&
                   (read.plan->handWritten || read.meaning->entries().size() > 1);
        };
        return canShare(collection) && !label.empty() &&
               std::ranges::none_of(m_brief.standing.plans, readsWidely) &&
               std::ranges::all_of(
                   collection.ways,
                   [&](std::size_t way) { return m_brief.needOf(way).entries.size() == 1; }) &&
               std::ranges::none_of(collection.members, [&](const Member& member) {
                   return m_brief.labels[member.entry] == label;
               });
    }

    bool isTaken(const Partition& partition) const {
        const std::string skeleton = skeletonOf(partition.key);
        for (const Partition& other : m_partitions)
            if (&other != &partition && skeletonOf(other.key) == skeleton)
                return true;
        for (std::size_t entry = 0; m_place.index && entry < m_chart.entries.size(); ++entry) {
            const ChartEntry& other = m_chart.entries[entry];
            if (other.table != m_place.table || contains(m_rekeyed, entry))
                continue;
            const IndexLayout& index = m_chart.tableOf(other).indexes[*m_place.index];
            for (const KeyCase& each : other.keys[index.partitionKey[0]].cases)
                if (skeletonOf(each.text) == skeleton && !getsOnWith(partition.collection, entry))
                    return true;
        }
        return false;
    }

    void makeUnique(Partition& partition) const {
        const Collection& collection = partition.collection;
        const Template key = partition.key;
        const bool endsFreely = !key.attributes().empty() &&
                                m_brief.facts[collection.members[0].entry][key.attributes().back()].freeText;
        for (int attempt = 1; !collection.held && isTaken(partition); ++attempt) {
            const Template label = Template::literal(m_brief.labels[collection.members[0].entry] +
                                                     (attempt == 1 ? "" : std::to_string(attempt)));
            partition.key = endsFreely ? m_brief.joined({label, key}) : m_brief.joined({key, label});
        }
    }

    Catalogue& m_catalogue;
    const Brief& m_brief;
    const Place& m_place;
    const Chart& m_chart;
    Positions m_rekeyed;
    std::vector<Partition> m_partitions;
};

} // namespace

std::vector<Partition> partitionsOf(Catalogue& catalogue, const Filling& filling, const Chart& chart) {
    // The first of those that are keyed alike gets the plain key, and it should be the parent's.
    std::vector<Collection> collections = filling.collections;
    std::ranges::stable_sort(collections, std::greater(), [&](const Collection& collection) {
        const Positions owners = catalogue.brief().identifiedBy(collection.partition);
        return std::pair(collection.held != nullptr, !commonTo(owners, collection.entries()).empty());
    });
    Namer namer(catalogue, filling, chart);
    for (const Collection& collection : collections)
        namer.add(collection);
    return namer.take();
}

} // namespace keyloom::design
