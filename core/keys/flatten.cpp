#include "core/keys/chart.h"

#include "core/keys/entity_attributes.h"
#include "core/keys/validation.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using Cases = std::vector<KeyCase>;
using Origin = ChartKey::Origin;

Cases always(Template text) {
    return {{{}, std::move(text)}};
}

const std::string& typeValueOf(const Entity& entity) {
    return entity.typeValue.empty() ? entity.name : entity.typeValue;
}

class Flattener {
public:
    explicit Flattener(const Model& model) : m_model(model), m_graph(model), m_attributes(m_graph) {}

    Chart run() {
        m_problems = validate(m_model);
        m_problems.insert(m_problems.end(), m_graph.problems.begin(), m_graph.problems.end());
        for (const EntityNode& node : m_graph.nodes)
            m_cells.emplace_back(node.pins.size());
        for (std::size_t entity = 0; entity < m_cells.size(); ++entity)
            for (std::size_t key = 0; key < m_cells[entity].size(); ++key)
                keyOf(entity, key);
        Chart chart{m_model.keyStyle.delimiter, m_graph.tables};
        chart.entries.reserve(m_graph.nodes.size());
        for (std::size_t entity = 0; entity < m_graph.nodes.size(); ++entity)
            chart.entries.push_back(entryOf(entity));
        for (std::size_t entity = 0; entity < m_graph.nodes.size(); ++entity)
            for (const Attribute& attribute : m_model.entities[entity].attributes)
                if (attribute.unique)
                    chart.entries.push_back(markerOf(chart, chart.entries[entity], attribute.name));
        chart.problems = std::move(m_problems);
        return chart;
    }

    Template pathOf(std::size_t entity) const {
        const Edge* above = node(entity).parentOn(0);
        return above ? joined({pathOf(above->parent), segmentOf(entity)}) : segmentOf(entity);
    }

private:
    struct Cell {
        enum class State { New, Deriving, Done } state = State::New;
        ChartKey key;
    };

    const EntityNode& node(std::size_t entity) const { return m_graph.nodes[entity]; }
    const TableLayout& tableOf(std::size_t entity) const { return m_graph.tables[node(entity).table]; }
    Template joined(const std::vector<Template>& pieces) const {
        return joinTemplates(pieces, m_model.keyStyle.delimiter);
    }

    Template idOf(std::size_t entity, const Edge* edge = nullptr) const {
        Template id = edge && !edge->id.empty() ? edge->id : node(entity).id;
        if (id.empty())
            for (const std::string& name : m_attributes.ownIdentity(entity))
                id = joined({id, Template::hole(name)});
        return withCaseFolded(id, m_attributes.of(entity));
    }

    /// The entity's prefix, then `rest`. A key can't be empty, so with no rest the prefix always stays.
    Template prefixed(std::size_t entity, const Edge* edge, const Template& rest) const {
        if (!m_model.keyStyle.prefixes && !rest.empty())
            return rest;
        const Entity& source = *node(entity).entity;
        const auto& prefix = edge && edge->link->prefix ? edge->link->prefix : source.prefix;
        return joined({Template::literal(prefix.value_or(source.name)), rest});
    }

    Template segmentOf(std::size_t entity, const Edge* edge = nullptr) const {
        return prefixed(entity, edge, idOf(entity, edge));
    }

    bool sharesTable(const Edge& edge) const { return node(edge.parent).table == node(edge.child).table; }

    /// The link that puts the parent in the collection that this link continues, or null.
    const Edge* continued(const Edge& edge) const {
        if (edge.link->layout == Layout::Own || edge.parent == edge.child || !sharesTable(edge))
            return nullptr;
        return node(edge.parent).parentOn(edge.index);
    }

    /// A partition that a parent pins on an index takes in its children only if it is that parent's alone.
    bool pinIdentifies(std::size_t entity, std::size_t key) const {
        const Cases& pin = node(entity).pins[key];
        return !pin.empty() && std::ranges::all_of(pin, [&](const KeyCase& each) {
            return std::ranges::all_of(m_attributes.identity(entity), [&](const std::string& name) {
                return contains(each.text.attributes(), name);
            });
        });
    }

    Cases partitionKeyOf(const Edge& edge, std::size_t key) {
        if (!edge.header.empty())
            return always(
                prefixed(edge.parent, nullptr, withCaseFolded(edge.header, m_attributes.of(edge.child))));
        const bool parentIsRoot = sharesTable(edge) && !node(edge.parent).parentOn(edge.index);
        if (continued(edge) || (parentIsRoot && (edge.index == 0 || pinIdentifies(edge.parent, key))))
            return keyOf(edge.parent, key).cases;
        return always(pathOf(edge.parent));
    }

    Cases sortKeyOf(const Edge& edge, std::size_t key) {
        if (!continued(edge))
            return always(segmentOf(edge.child, &edge));
        if (edge.link->layout == Layout::Flat) {
            Template ids = idOf(edge.child, &edge);
            for (const Edge* above = continued(edge); above; above = continued(*above))
                ids = joined({idOf(above->child, above), ids});
            return always(prefixed(edge.child, &edge, ids));
        }
        Cases cases = keyOf(edge.parent, key).cases;
        for (KeyCase& each : cases)
            each.text = joined({each.text, segmentOf(edge.child, &edge)});
        return cases;
    }

    bool isPlain(std::size_t entity, std::size_t key) const {
        const std::string& name = tableOf(entity).keys[key].name;
        return name == tableOf(entity).typeAttribute || findNamed(m_attributes.of(entity), name) != nullptr;
    }

    /// Of a key with several attributes, a link fills the first that is not a plain attribute.
    bool fills(const Edge& edge, const std::vector<std::size_t>& side, std::size_t key) const {
        const auto first =
            std::ranges::find_if(side, [&](std::size_t each) { return !isPlain(edge.child, each); });
        return first != side.end() && *first == key;
    }

    Cases fromLinks(std::size_t entity, std::size_t key) {
        Cases chosen;
        const Edge* chooser = nullptr;
        for (const Edge& edge : node(entity).parents) {
            const IndexLayout& index = tableOf(entity).indexes[edge.index];
            Cases cases;
            if (!index.local && fills(edge, index.partitionKey, key))
                cases = partitionKeyOf(edge, key);
            else if (fills(edge, index.sortKey, key))
                cases = sortKeyOf(edge, key);
            if (cases.empty())
                continue;
            if (!chooser) {
                chooser = &edge;
                chosen = std::move(cases);
            } else if (cases != chosen) {
                const std::string& name = tableOf(entity).keys[key].name;
                m_problems.push_back({Subject::ofEntity(edge.link->child, name),
                                      fmt::format("{} gives {}'s {} as {}, but {} gives it as {}. Move one "
                                                  "link to another index, or pin the key.",
                                                  chooser->link->name, edge.link->child, name,
                                                  ChartKey{.cases = chosen}.text(), edge.link->name,
                                                  ChartKey{.cases = cases}.text()),
                                      Problem::Kind::KeyConflict});
            }
        }
        return chosen;
    }

    ChartKey derive(std::size_t entity, std::size_t key) {
        if (!node(entity).pins[key].empty())
            return {Origin::Pinned, node(entity).pins[key]};
        const TableLayout& table = tableOf(entity);
        if (table.keys[key].name == table.typeAttribute)
            return {Origin::Attribute, always(Template::literal(typeValueOf(*node(entity).entity)))};
        if (isPlain(entity, key))
            return {Origin::Attribute,
                    always(withCaseFolded(Template::hole(table.keys[key].name), m_attributes.of(entity)))};
        if (Cases cases = fromLinks(entity, key); !cases.empty())
            return {Origin::Derived, std::move(cases)};
        if (!table.primary().hasKey(key))
            return {};
        // A number or binary key can't hold a prefix.
        return {Origin::Derived,
                always(table.keys[key].type == Type::String ? segmentOf(entity) : idOf(entity))};
    }

    const ChartKey& keyOf(std::size_t entity, std::size_t key) {
        Cell& cell = m_cells[entity][key];
        if (cell.state == Cell::State::Deriving) {
            const Subject subject =
                Subject::ofEntity(node(entity).entity->name, tableOf(entity).keys[key].name);
            m_problems.push_back({subject, fmt::format("{}'s links make a cycle: its {} is built on itself.",
                                                       subject.name, subject.part)});
        } else if (cell.state == Cell::State::New) {
            cell.state = Cell::State::Deriving;
            cell.key = derive(entity, key);
            cell.state = Cell::State::Done;
        }
        return cell.key;
    }

    /// Every key must have been derived: this takes the entity's keys and attributes away.
    ChartEntry entryOf(std::size_t entity) {
        const Entity& source = *node(entity).entity;
        ChartEntry entry{.name = source.name,
                         .table = node(entity).table,
                         .typeValue = typeValueOf(source),
                         .identity = m_attributes.identity(entity),
                         .when = node(entity).when,
                         .fault = node(entity).fault,
                         .keyNamespace = source.keyNamespace};
        entry.keys.reserve(m_cells[entity].size());
        for (Cell& cell : m_cells[entity])
            entry.keys.push_back(std::move(cell.key));
        entry.attributes = m_attributes.takeCompleted(entity, entry.keys, m_problems);
        for (const Edge* above = node(entity).parentOn(0); above && entry.fault.empty();
             above = node(above->parent).parentOn(0))
            entry.fault = node(above->parent).fault;
        validateEntry(entry, node(entity), tableOf(entity), m_problems);
        return entry;
    }

    ChartEntry markerOf(const Chart& chart, const ChartEntry& owner, const std::string& unique) const {
        const TableLayout& table = chart.tableOf(owner);
        const std::string name =
            unusedName("Unique" + owner.name + capitalised(unique), namesOf(chart.entries));
        ChartEntry marker{.name = name,
                          .table = owner.table,
                          .typeValue = name,
                          .identity = {unique},
                          .keys = std::vector<ChartKey>(table.keys.size()),
                          .when = std::vector<Condition>(table.indexes.size()),
                          .markerOf = owner.name,
                          .markerAttribute = unique,
                          .fault = owner.fault};
        for (const Attribute& attribute : owner.attributes) {
            if (attribute.name != unique && !contains(owner.identity, attribute.name))
                continue;
            Attribute& held = marker.attributes.emplace_back(attribute);
            held.computed.clear();
            held.presentWith.clear();
            held.optional = held.unique = false;
            // An attribute that is an index key would put the marker in that index.
            held.stored = !table.keyPosition(held.name);
            // The value ends the key, so a delimiter in it is harmless.
            held.freeText = held.freeText || held.name == unique;
        }
        const Template key =
            joined({Template::literal(name), withCaseFolded(Template::hole(unique), marker.attributes)});
        for (const std::size_t position : table.primary().keys())
            marker.keys[position] = {Origin::Derived, always(key)};
        if (const auto position = table.keyPosition(table.typeAttribute))
            marker.keys[*position] = {Origin::Attribute, always(Template::literal(name))};
        return marker;
    }

    const Model& m_model;
    EntityGraph m_graph;
    EntityAttributes m_attributes;
    std::vector<std::vector<Cell>> m_cells;
    std::vector<Problem> m_problems;
};

} // namespace

Chart flatten(const Model& model) {
    return Flattener(model).run();
}

Template pathOf(const Model& model, std::string_view entity) {
    return Flattener(model).pathOf(positionOf(model.entities, entity).value());
}

} // namespace keyloom
