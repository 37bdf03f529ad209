#include "core/design/tree_links.h"

#include "core/edit/entity_edits.h"
#include "core/edit/naming.h"

namespace keyloom::design {
namespace {

class Linker {
public:
    Linker(const Brief& brief, const Draft& draft, Names refused)
        : m_brief(brief), m_model(draft.model), m_chart(flatten(m_model)), m_refused(std::move(refused)) {}

    void link(const Draft::Placement& placement, const Member& member) {
        const Names& partition = placement.collection.partition;
        if (placement.place.owner || placement.collection.shards > 1 ||
            slotAt(m_brief, placement.place, member.entry) != Slot::Free ||
            isWithin(m_brief.chart.entries[member.entry].identity, partition))
            return;
        for (const std::size_t parent : m_brief.identifiedBy(partition)) {
            if (m_chart.entries[parent].table != placement.place.table)
                continue;
            Link link{.parent = m_chart.entries[parent].name, .child = m_chart.entries[member.entry].name};
            link.name = nameFor(placement, member, link);
            if (!link.name.empty() && !contains(m_refused, link.name) &&
                tryForms(placement, member, std::move(link)))
                return;
        }
    }

    Model take() { return std::move(m_model); }

private:
    /// A read that is just the link's gives its name, and so refines it. Else the link is a new read, which
    /// only an index with all the children can serve.
    std::string nameFor(const Draft::Placement& placement, const Member& member, const Link& link) const {
        for (const std::size_t way : placement.collection.ways) {
            const PlannedPattern& read = m_brief.readOf(m_brief.needOf(way));
            if (read.meaning->returns == Positions{member.entry} && read.pattern.given &&
                isSameSet(read.meaning->given, placement.collection.partition) &&
                !findNamed(m_model.links, read.name))
                return read.name;
        }
        return member.when.empty() && !placement.place.lean
                   ? unusedName(conventionalLinkName(link.parent, link.child), patternNames(m_model))
                   : "";
    }

    /// Splits the sort key into the link's prefix and id. False if it has no such parts.
    bool setSegment(const Member& member, Link& link) const {
        const std::string& delimiter = m_chart.delimiter;
        const std::vector<Template::Part>& parts = member.sort.parts();
        if (parts.size() < 2 || parts[0].isHole || !parts[0].text.ends_with(delimiter) ||
            !member.mayLack.empty())
            return false;
        const Entity& entity = m_model.entities[member.entry];
        if (std::string prefix = parts[0].text.substr(0, parts[0].text.size() - delimiter.size());
            prefix != entity.prefix.value_or(entity.name))
            link.prefix = std::move(prefix);
        Template id;
        for (const Template::Part& part : std::span(parts).subspan(1))
            id += part;
        if (id.text() != entity.id)
            link.id = id.text();
        return true;
    }

    bool tryForms(const Draft::Placement& placement, const Member& member, Link link) {
        const TableLayout& table = m_chart.tables[placement.place.table];
        const IndexLayout& index = table.indexes[placement.index];
        link.index = index.name;
        Names derived{table.keys[index.partitionKey[0]].name};
        if (setSegment(member, link))
            derived.push_back(table.keys[index.sortKey.at(0)].name);
        if (parentLink(m_model, link.parent, link.index))
            link.layout = Layout::Own;
        if (tryLink(link, derived))
            return true;
        link.layout = Layout::Own;
        if (tryLink(link, derived))
            return true;
        // The parent's path may have more in it than its id.
        link.header = named(m_model.entities, link.parent).id;
        return placement.index != 0 && tryLink(link, derived);
    }

    /// A child on the table takes on its parent's identity. That must not loosen an id that a read goes by.
    bool loosensIdentity(const ChartEntry& before, const ChartEntry& after) const {
        return std::ranges::any_of(m_brief.standing.plans, [&](const PlannedPattern& read) {
            return read.meaning && isWithin(before.identity, read.meaning->given) &&
                   !isWithin(after.identity, read.meaning->given);
        });
    }

    bool givesSameItems(const Chart& chart) const {
        if (chart.problems.size() > m_chart.problems.size())
            return false;
        for (std::size_t entry = 0; entry < chart.entries.size(); ++entry) {
            const ChartEntry& before = m_chart.entries[entry];
            const ChartEntry& after = chart.entries[entry];
            if (!std::ranges::equal(before.keys, after.keys, {}, &ChartKey::cases, &ChartKey::cases) ||
                !isSameSet(before.attributes, after.attributes) || loosensIdentity(before, after))
                return false;
        }
        return true;
    }

    bool tryLink(const Link& link, const Names& derived) {
        Entity& child = named(m_model.entities, link.child);
        const std::vector<Pin> pins = child.keys;
        for (const std::string& key : derived)
            eraseNamed(child.keys, key);
        m_model.links.push_back(link);
        if (givesSameItems(flatten(m_model)))
            return true;
        m_model.links.pop_back();
        child.keys = pins;
        return false;
    }

    const Brief& m_brief;
    Model m_model;
    /// Of the draft. Links leave its keys as they are.
    Chart m_chart;
    Names m_refused;
};

} // namespace

Model withLinks(const Brief& brief, const Draft& draft, Task& task) {
    for (Names refused;;) {
        Linker linker(brief, draft, refused);
        for (const Draft::Placement& placement : draft.placements) {
            task.throwIfCancelled();
            for (const Member& member : placement.collection.members)
                linker.link(placement, member);
        }
        Model model = linker.take();
        const Chart chart = flatten(model);
        const Prover prover(chart);
        const std::vector<ReadPattern> reads = readPatternsOf(model, chart);
        const std::size_t before = refused.size();
        for (const ReadPattern& read : reads) {
            if (findNamed(brief.standing.plans, read.pattern.name))
                continue;
            const PlannedPattern planned = planPattern(model, chart, prover, reads, read);
            if (!planned.canRun() || !planned.plan->filter.isEmpty())
                refused.push_back(planned.name);
        }
        if (refused.size() == before)
            return model;
    }
}

} // namespace keyloom::design
