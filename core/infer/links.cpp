#include "core/infer/links.h"

#include "core/edit/naming.h"
#include "core/infer/words.h"
#include "core/planner/planned_patterns.h"

#include <set>

namespace keyloom::infer {
namespace {

using Names = std::vector<std::string>;

bool isSubset(const Names& some, const Names& all) {
    return std::ranges::all_of(some, [&](const std::string& name) { return contains(all, name); });
}

/// Empty unless the side has one attribute, with one template.
Template onlyTemplate(const ChartEntry& entry, const std::vector<std::size_t>& side) {
    return side.size() == 1 && entry.keys[side[0]].cases.size() == 1 ? entry.keys[side[0]].cases[0].text
                                                                     : Template();
}

struct Segment {
    std::string prefix;
    Template id;
};

/// The end of a key from the first of `own` on, with the word before it. None if that holds other attributes.
std::optional<Segment> lastSegment(const Template& key, const Names& own, const std::string& delimiter) {
    const std::vector<Template::Part>& parts = key.parts();
    const auto start = std::ranges::find_if(
        parts, [&](const Template::Part& part) { return part.isHole && contains(own, part.text); });
    Segment segment;
    std::for_each(start, parts.end(), [&](const Template::Part& part) { segment.id += part; });
    const auto isPlain = [&](const Template::Part& part) { return part.isHole || part.text == delimiter; };
    if (segment.id.attributes() != own || !std::ranges::all_of(segment.id.parts(), isPlain))
        return {};
    std::string before = start == parts.begin() || (start - 1)->isHole ? "" : (start - 1)->text;
    if (start - parts.begin() > 1 && before.starts_with(delimiter))
        before.erase(0, delimiter.size());
    if (!own.empty() && !before.empty() && !before.ends_with(delimiter))
        return {};
    segment.prefix = before.substr(0, before.size() - (own.empty() || before.empty() ? 0 : delimiter.size()));
    return segment;
}

/// What an entity's table keys say about its place.
struct Place {
    Template partition;
    Template sort;
    Names inPartition;
    Names identity;
    /// Whether it is the one item that its partition is about.
    bool isHead = false;
};

bool hasOneForEach(const Entity& entity, const Names& attributes) {
    const RecordBlock& block = *entity.samples.blocks()[0];
    std::set<std::vector<std::string_view>> seen;
    for (std::size_t row = 0; row < block.size(); ++row) {
        std::vector<std::string_view> values;
        for (const std::string& name : attributes)
            values.push_back(block[row][name].bytes());
        if (!seen.insert(std::move(values)).second)
            return false;
    }
    return true;
}

bool namesPartition(const ChartEntry& entry, const Place& place) {
    return !place.inPartition.empty() &&
           camelCase(place.inPartition.back()) == singular(camelCase(entry.name)) + "Id";
}

class Linker {
public:
    Linker(const Model& pinned, std::size_t first)
        : m_pinned(pinned), m_chart(flatten(pinned)), m_first(first), m_places(pinned.entities.size()) {
        for (std::size_t entity = first; entity < m_places.size(); ++entity) {
            const ChartEntry& entry = m_chart.entries[entity];
            const IndexLayout& primary = m_chart.tableOf(entry).primary();
            Place& place = m_places[entity];
            place = {onlyTemplate(entry, primary.partitionKey), onlyTemplate(entry, primary.sortKey),
                     wholeAttributes(entry, primary.partitionKey), wholeAttributes(entry, primary.keys())};
            if (namesPartition(entry, place) && !place.sort.isBareHole() && !hasTime(entry, place.identity) &&
                hasOneForEach(pinned.entities[entity], place.inPartition) && !hasPlainHead(entity))
                place.identity = place.inPartition;
            place.isHead = !place.inPartition.empty() && place.identity == place.inPartition;
        }
    }

    Model run() const {
        std::vector<Link> links = proposedLinks();
        const Model trial = modelWith(links);
        const std::vector<PlannedPattern> plans = planPatterns(trial, flatten(trial));
        std::erase_if(links, [&](const Link& link) { return !findNamed(plans, link.name)->canRun(); });
        Model model = modelWith(links);
        unpin(model);
        const Chart chart = flatten(model);
        for (std::size_t entity = m_first; entity < m_places.size(); ++entity)
            if (!differingKeys(chart, entity).empty() ||
                chart.entries[entity].attributes.size() != m_chart.entries[entity].attributes.size())
                return m_pinned;
        return chart.problems.size() > m_chart.problems.size() ? m_pinned : model;
    }

private:
    static bool isTime(const ChartEntry& entry, const std::string& name) {
        return findNamed(entry.attributes, name)->type == AttributeType::Timestamp;
    }
    static bool hasTime(const ChartEntry& entry, const Names& names) {
        return std::ranges::any_of(names, [&](const std::string& name) { return isTime(entry, name); });
    }

    /// Whether another entity in its partition has nothing more in its keys.
    bool hasPlainHead(std::size_t entity) const {
        const IndexLayout& primary = m_chart.tableOf(m_chart.entries[entity]).primary();
        return std::ranges::any_of(m_chart.entries, [&](const ChartEntry& other) {
            return other.table == m_chart.entries[entity].table &&
                   onlyTemplate(other, primary.partitionKey) == m_places[entity].partition &&
                   wholeAttributes(other, primary.keys()) == m_places[entity].inPartition;
        });
    }

    std::optional<std::size_t> headOf(std::size_t table, const Template& partition) const {
        std::optional<std::size_t> best;
        const auto claim = [&](std::size_t entity) {
            const Place& place = m_places[entity];
            const Template::Part& start = place.sort.empty() ? partition.parts()[0] : place.sort.parts()[0];
            return std::tuple(namesPartition(m_chart.entries[entity], place), place.sort == partition,
                              !start.isHole && isFiller(start.text));
        };
        for (std::size_t entity = m_first; entity < m_places.size() && !partition.empty(); ++entity)
            if (m_places[entity].isHead && m_chart.entries[entity].table == table &&
                m_places[entity].partition == partition && (!best || claim(entity) > claim(*best)))
                best = entity;
        return best;
    }

    /// The entity in its partition whose sort key its own goes on from, or else the partition's head.
    std::optional<std::size_t> parentOnTable(std::size_t child) const {
        const Place& place = m_places[child];
        std::optional<std::size_t> best = headOf(m_chart.entries[child].table, place.partition);
        for (std::size_t entity = m_first; entity < m_places.size(); ++entity) {
            const Place& other = m_places[entity];
            if (!other.isHead && other.partition == place.partition &&
                m_chart.entries[entity].table == m_chart.entries[child].table &&
                other.identity.size() < place.identity.size() &&
                other.identity.size() > other.inPartition.size() &&
                std::equal(other.identity.begin(), other.identity.end(), place.identity.begin()) &&
                (continues(child, entity) || !other.sort.parts()[0].isHole) &&
                (!best || other.identity.size() > m_places[*best].identity.size()))
                best = entity;
        }
        return best == child || (best && !isSubset(m_places[*best].identity, place.identity)) ? std::nullopt
                                                                                              : best;
    }

    bool continues(std::size_t child, std::size_t parent) const {
        return m_places[child].sort.text().starts_with(m_places[parent].sort.text() + m_chart.delimiter);
    }

    /// The entity that a partition key on an index is about.
    std::optional<std::size_t> parentOnIndex(const ChartEntry& child, const IndexLayout& index) const {
        const Template partition = onlyTemplate(child, index.partitionKey);
        const IndexLayout& primary = m_chart.tableOf(child).primary();
        const auto isOwn = [&](std::size_t key) {
            return child.keys[key].isTemplated() && !primary.hasKey(key);
        };
        if (index.local || partition.empty() || !std::ranges::all_of(index.keys(), isOwn))
            return {};
        if (const auto head = headOf(child.table, partition))
            return head;
        for (std::size_t entity = m_first; entity < m_places.size(); ++entity) {
            const Place& place = m_places[entity];
            if (m_chart.entries[entity].table == child.table && place.identity == partition.attributes() &&
                partition.text() == place.partition.text() + m_chart.delimiter + place.sort.text())
                return entity;
        }
        return {};
    }

    std::vector<Link> proposedLinks() const {
        std::vector<Link> links;
        Names taken = patternNames(m_pinned);
        const auto add = [&](std::size_t parent, std::size_t child, const std::string& index) -> Link& {
            Link link{
                .parent = m_chart.entries[parent].name, .child = m_chart.entries[child].name, .index = index};
            link.name = taken.emplace_back(unusedName(
                m_places[child].identity == m_places[parent].identity
                    ? conventionalReadName(link.child)
                    : conventionalLinkName(isFiller(link.parent) ? inWords(m_places[parent].identity)
                                                                 : singular(link.parent),
                                           singular(link.child)),
                taken));
            return links.emplace_back(std::move(link));
        };
        for (std::size_t child = m_first; child < m_places.size(); ++child) {
            const ChartEntry& entry = m_chart.entries[child];
            if (const auto parent = parentOnTable(child); parent)
                add(*parent, child, "").layout =
                    m_places[*parent].isHead || continues(child, *parent) ? Layout::Nested : Layout::Flat;
            for (const IndexLayout& index : std::span(m_chart.tableOf(entry).indexes).subspan(1))
                if (const auto parent = parentOnIndex(entry, index); parent && parent != child)
                    add(*parent, child, index.name);
        }
        for (Link& link : links)
            if (!link.index.empty() && std::ranges::any_of(links, [&](const Link& above) {
                    return above.child == link.parent && above.index == link.index;
                }))
                link.layout = Layout::Own;
        return links;
    }

    /// Without an id, the pinned table keys identify a record. That is left so where no id would read better.
    void identify(Entity& entity, std::size_t position, const Link* link) const {
        const Place& place = m_places[position];
        const ChartEntry& entry = m_chart.entries[position];
        Names own = place.identity;
        if (link)
            std::erase_if(own, [&](const std::string& name) {
                return contains(m_places[*positionOf(m_chart.entries, link->parent)].identity, name);
            });
        const bool isOnlyTime = !own.empty() && std::ranges::all_of(own, [&](const std::string& name) {
            return isTime(entry, name);
        });
        const Template& key = link ? place.sort : place.partition;
        const bool isTemplated = entry.keys[link && !place.sort.empty() ? 1 : 0].isTemplated();
        if (const auto segment = lastSegment(key, own, m_chart.delimiter);
            segment && isTemplated && !isOnlyTime && (link || place.isHead)) {
            entity.id = segment->id.text();
            if (segment->prefix != entity.name)
                entity.prefix = segment->prefix;
        } else if (place.identity.size() != entry.identity.size() || (!isOnlyTime && own.size() == 1)) {
            Template id;
            for (const std::string& name : own)
                id = joinTemplates({id, Template::hole(name)}, m_chart.delimiter);
            entity.id = id.text();
        }
    }

    /// An index's sort key may have another prefix and id than the child has on the table.
    void overrideSegment(Link& link, const Entity& child) const {
        const ChartEntry& entry = m_chart.entry(child.name);
        const TableLayout& table = m_chart.tableOf(entry);
        const Template sort = onlyTemplate(entry, table.indexes[*table.indexPosition(link.index)].sortKey);
        const auto segment = lastSegment(sort, sort.attributes(), m_chart.delimiter);
        if (!segment || segment->prefix.empty() || segment->id.empty())
            return;
        if (segment->prefix != child.prefix.value_or(child.name))
            link.prefix = segment->prefix;
        if (segment->id.text() != child.id)
            link.id = segment->id.text();
    }

    Model modelWith(std::vector<Link> links) const {
        Model model = m_pinned;
        for (std::size_t position = m_first; position < m_places.size(); ++position) {
            Entity& entity = model.entities[position];
            const auto link = std::ranges::find_if(
                links, [&](const Link& each) { return each.child == entity.name && each.index.empty(); });
            identify(entity, position, link == links.end() ? nullptr : &*link);
        }
        for (Link& link : links) {
            if (!link.index.empty())
                overrideSegment(link, *findNamed(model.entities, link.child));
            model.links.push_back(std::move(link));
        }
        return model;
    }

    Names differingKeys(const Chart& chart, std::size_t entity) const {
        const ChartEntry& wanted = m_chart.entries[entity];
        Names names;
        for (std::size_t key = 0; key < wanted.keys.size(); ++key)
            if (chart.entries[entity].keys[key].cases != wanted.keys[key].cases)
                names.push_back(m_chart.tableOf(wanted).keys[key].name);
        return names;
    }

    /// Takes all pins away, and then puts back those that are missed: parents' first, as children build on
    /// them.
    void unpin(Model& model) const {
        for (std::size_t position = m_first; position < m_places.size(); ++position) {
            Entity& entity = model.entities[position];
            const bool isLinked = std::ranges::any_of(model.links, [&](const Link& link) {
                return link.child == entity.name && link.index.empty();
            });
            const TableLayout& table = m_chart.tableOf(m_chart.entries[position]);
            std::erase_if(entity.keys, [&](const Pin& pin) {
                const std::size_t key = *table.keyPosition(pin.name);
                const bool identifies = entity.id.empty() && table.primary().hasKey(key) &&
                                        !(isLinked && (key == 0 || m_places[position].isHead));
                return !identifies;
            });
        }
        for (std::size_t depth = 0, repinned = 1; repinned > 0 || depth <= deepest(); ++depth) {
            const Chart chart = flatten(model);
            repinned = 0;
            for (std::size_t position = m_first; position < m_places.size(); ++position) {
                std::vector<Pin>& pins = model.entities[position].keys;
                const Names missed = depthOf(position) <= depth ? differingKeys(chart, position) : Names();
                std::vector<Pin> kept = m_pinned.entities[position].keys;
                std::erase_if(kept, [&](const Pin& pin) {
                    return !findNamed(pins, pin.name) && !contains(missed, pin.name);
                });
                repinned += kept.size() - pins.size();
                pins = std::move(kept);
            }
        }
    }

    /// Greater than that of its parent on the table.
    std::size_t depthOf(std::size_t entity) const {
        const Place& place = m_places[entity];
        return headOf(m_chart.entries[entity].table, place.partition) == entity
                   ? 0
                   : 1 + place.identity.size() - place.inPartition.size();
    }
    std::size_t deepest() const {
        return 1 + std::ranges::max(m_places, {}, [](const Place& place) {
                       return place.identity.size();
                   }).identity.size();
    }

    const Model& m_pinned;
    Chart m_chart;
    std::size_t m_first;
    std::vector<Place> m_places;
};

} // namespace

std::vector<std::string> wholeAttributes(const ChartEntry& entry, const std::vector<std::size_t>& keys) {
    Names names;
    for (const std::size_t key : keys)
        for (const KeyCase& each : entry.keys[key].cases)
            for (const Template::Part& part : each.text.parts())
                if (part.isHole && (part.filters.empty() || part.filters.back().kind < Filter::Kind::Year))
                    addOnce(names, part.text);
    return names;
}

void addLinks(Model& model, std::size_t first) {
    if (first < model.entities.size())
        model = Linker(model, first).run();
}

} // namespace keyloom::infer
