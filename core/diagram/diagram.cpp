#include "core/diagram/diagram.h"

#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

std::string keysOf(const TableLayout& table, const IndexLayout& index) {
    std::vector<std::string> parts;
    for (const auto* keys : {&index.partitionKey, &index.sortKey}) {
        std::vector<std::string> names;
        for (const std::size_t key : *keys)
            names.push_back(table.keys[key].name);
        if (!names.empty())
            parts.push_back(join(names, "+"));
    }
    return join(parts, ", ");
}

DiagramNode entityNode(const Entity& entity, const ChartEntry& entry, const TableLayout& table) {
    std::vector<std::string> holes;
    holes.reserve(entry.identity.size());
    for (const std::string& name : entry.identity)
        holes.push_back('{' + name + '}');
    std::vector<std::string> others = namesOf(entry.attributes);
    std::erase_if(others, [&](const std::string& name) { return contains(entry.identity, name); });
    std::vector<std::string> indexes;
    for (const IndexLayout& index : table.indexes)
        if (!index.isTable() && entry.isIn(index))
            indexes.push_back(index.name);
    DiagramNode node{.subject = Subject::ofEntity(entity.name),
                     .table = entry.table,
                     .keys = entity.id.empty() ? join(holes, " ") : entity.id,
                     .detail = entity.copyOf.empty() ? join(others, ", ") : "copy of " + entity.copyOf,
                     .tag = indexes.size() > 2 ? counted(indexes.size(), "index", "indexes")
                                               : join(indexes, " "),
                     .description = "Entity " + entity.name};
    for (std::size_t key = 0; key < entry.keys.size(); ++key)
        if (entry.keys[key].isTemplated())
            node.description += fmt::format("\n{}: {}", table.keys[key].name, entry.keys[key].text());
    if (!others.empty())
        node.description += "\nAttributes: " + join(others, ", ");
    return node;
}

void relate(Diagram& diagram, std::size_t one, std::size_t other) {
    diagram.nodes[one].related.push_back(other);
    diagram.nodes[other].related.push_back(one);
}

void addIndex(Diagram& diagram, const Model& model, const Chart& chart, std::size_t table,
              const IndexLayout& index) {
    const TableLayout& layout = chart.tables[table];
    std::vector<std::size_t> members;
    std::vector<std::string> names;
    for (std::size_t entity = 0; entity < model.entities.size(); ++entity) {
        if (chart.entries[entity].table == table && chart.entries[entity].isIn(index)) {
            members.push_back(entity);
            names.push_back(model.entities[entity].name);
        }
    }
    const std::string_view kind = index.local ? "local index" : "global index";
    const std::string keys = keysOf(layout, index);
    const std::size_t node = diagram.nodes.size();
    diagram.nodes.push_back(
        {.subject = Subject::ofIndex(layout.name, index.name),
         .table = table,
         .keys = keys,
         .detail = fmt::format("{} · {}", kind, counted(members.size(), "entity", "entities")),
         .description = fmt::format("{} {}\nKeys: {}\nHolds {}", capitalised(kind), index.name, keys,
                                    names.empty() ? "no entity" : shortened(listInWords(names), 400))});
    for (const std::size_t member : members) {
        relate(diagram, member, node);
        if (members.size() <= Diagram::mostMemberLines)
            diagram.edges.push_back({DiagramEdge::Kind::Member, member, node});
    }
}

void addLink(Diagram& diagram, const Model& model, const Chart& chart, const Link& link) {
    const auto parent = positionOf(model.entities, link.parent);
    const auto child = positionOf(model.entities, link.child);
    const auto end = child ? child : parent;
    const std::size_t table = end ? chart.entries[*end].table : 0;
    const std::string place = link.index.empty() ? "on the table" : "on " + link.index;
    const std::size_t node = diagram.nodes.size();
    diagram.nodes.push_back({.subject = Subject::ofLink(link.name),
                             .table = table,
                             .detail = place,
                             .isIndexLink = !link.index.empty(),
                             .description = fmt::format("Link {}\nFrom {} to {}, {}", link.name, link.parent,
                                                        link.child, place)});
    if (parent && chart.entries[*parent].table == table)
        diagram.edges.push_back({DiagramEdge::Kind::FromParent, *parent, node});
    if (child)
        diagram.edges.push_back({DiagramEdge::Kind::ToChild, node, *child});
    const auto index = link.index.empty()
                           ? std::nullopt
                           : diagram.find(Subject::ofIndex(chart.tables[table].name, link.index));
    for (const auto& other : {parent, child, index})
        if (other)
            relate(diagram, node, *other);
}

} // namespace

std::optional<std::size_t> Diagram::find(Subject subject) const {
    subject.part.clear();
    const auto found = std::ranges::find(nodes, subject, &DiagramNode::subject);
    return found == nodes.end() ? std::nullopt
                                : std::optional(static_cast<std::size_t>(found - nodes.begin()));
}

Diagram diagramOf(const Model& model, const Chart& chart) {
    Diagram diagram;
    for (std::size_t entity = 0; entity < model.entities.size(); ++entity)
        diagram.nodes.push_back(
            entityNode(model.entities[entity], chart.entries[entity], chart.tableOf(chart.entries[entity])));
    for (std::size_t table = 0; table < chart.tables.size(); ++table) {
        const TableLayout& layout = chart.tables[table];
        const std::string keys = keysOf(layout, layout.primary());
        diagram.nodes.push_back({.subject = Subject::ofTable(layout.name),
                                 .table = table,
                                 .keys = keys,
                                 .detail = "table",
                                 .description = fmt::format("Table {}\nKeys: {}", layout.name, keys)});
        for (const IndexLayout& index : layout.indexes)
            if (!index.isTable())
                addIndex(diagram, model, chart, table, index);
    }
    for (const Link& link : model.links)
        addLink(diagram, model, chart, link);
    return diagram;
}

} // namespace keyloom
