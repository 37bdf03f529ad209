#include "core/infer/links.h"

#include "core/edit/naming.h"
#include "core/infer/places.h"
#include "core/infer/words.h"
#include "core/planner/planned_patterns.h"

namespace keyloom::infer {
namespace {

using Names = std::vector<std::string>;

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

class Linker {
public:
    Linker(const Model& pinned, std::size_t first)
        : m_pinned(pinned), m_chart(flatten(pinned)), m_first(first), m_places(pinned, m_chart, first) {}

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
            if (const auto parent = m_places.parentOnTable(child); parent)
                add(*parent, child, "").layout =
                    m_places[*parent].isHead || m_places.continues(child, *parent) ? Layout::Nested
                                                                                   : Layout::Flat;
            for (const IndexLayout& index : std::span(m_chart.tableOf(entry).indexes).subspan(1))
                if (const auto parent = m_places.parentOnIndex(entry, index); parent && parent != child)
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
        const bool isTemplated =
            entry.keys[link ? m_chart.tableOf(entry).primary().keys().back() : 0].isTemplated();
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
        for (std::size_t depth = 0, repinned = 1; repinned > 0 || depth <= m_places.deepest(); ++depth) {
            const Chart chart = flatten(model);
            repinned = 0;
            for (std::size_t position = m_first; position < m_places.size(); ++position) {
                std::vector<Pin>& pins = model.entities[position].keys;
                const Names missed =
                    m_places.depthOf(position) <= depth ? differingKeys(chart, position) : Names();
                std::vector<Pin> kept = m_pinned.entities[position].keys;
                std::erase_if(kept, [&](const Pin& pin) {
                    return !findNamed(pins, pin.name) && !contains(missed, pin.name);
                });
                repinned += kept.size() - pins.size();
                pins = std::move(kept);
            }
        }
    }

    const Model& m_pinned;
    Chart m_chart;
    std::size_t m_first;
    Places m_places;
};

} // namespace

void addLinks(Model& model, std::size_t first) {
    if (first < model.entities.size())
        model = Linker(model, first).run();
}

} // namespace keyloom::infer
