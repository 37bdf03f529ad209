#include "core/keys/entity_graph.h"

#include "core/dynamo/condition_syntax.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <unordered_map>

namespace keyloom {
namespace {

/// An entity's conditions have no parameters, so their quoted text can't have holes.
Condition parseRecordCondition(std::string_view text) {
    Condition condition = parseCondition(text);
    forEachOperand(condition, [](Operand& operand) {
        if (operand.kind != Operand::Kind::Template && operand.kind != Operand::Kind::Parameter)
            return;
        const Template parsed = Template::parse(operand.value.bytes());
        if (!parsed.attributes().empty())
            throw Error(
                fmt::format("Write {0} without braces: {{{0}}} is a parameter, and only patterns have those.",
                            parsed.attributes()[0]));
        operand = Operand::constant(ValueView::string(parsed.parts()[0].text));
    });
    return condition;
}

class GraphBuilder {
public:
    GraphBuilder(const Model& model, EntityGraph& graph) : m_model(model), m_graph(graph) {}

    void build() {
        for (const Table& table : m_model.tables)
            m_graph.tables.push_back(TableLayout::of(table));
        for (std::size_t i = 0; i < m_model.entities.size(); ++i)
            m_positions.try_emplace(m_model.entities[i].name, i);
        for (const Entity& entity : m_model.entities)
            m_graph.nodes.push_back(makeNode(entity));
        for (std::size_t i = 0; i < m_graph.nodes.size(); ++i)
            attachOriginal(i);
        for (const Link& link : m_model.links)
            attach(link);
    }

private:
    void report(const Subject& subject, const std::string& message) {
        m_graph.problems.push_back({subject, message});
    }

    template <class List>
    void reportMissing(const Subject& subject, std::string_view what, const std::string& name,
                       const List& known) {
        report(subject, fmt::format("{} names the {} \"{}\", which doesn't exist.{}", subject.name, what,
                                    name, didYouMean(name, namesOf(known))));
    }

    std::optional<std::size_t> findEntity(const Subject& subject, const std::string& name) {
        if (const auto found = m_positions.find(name); found != m_positions.end())
            return found->second;
        reportMissing(subject, "entity", name, m_model.entities);
        return std::nullopt;
    }

    /// Unreadable text stops the entity's items: a guess would store wrong keys.
    template <class Parse>
    auto parsed(EntityNode& node, const Subject& subject, std::string_view what, std::string_view text,
                Parse parse) {
        try {
            return parse(text);
        } catch (const Error& error) {
            node.fault = fmt::format("{}'s {}: {}", subject.name, what, error.what());
            report(subject, node.fault);
            return decltype(parse(text))();
        }
    }

    EntityNode makeNode(const Entity& entity) {
        const Subject subject = Subject::ofEntity(entity.name);
        const auto table = positionOf(m_graph.tables, tableNameOf(m_model, entity));
        EntityNode node{&entity, table.value_or(0)};
        if (!table) {
            reportMissing(subject, "table", entity.table, m_graph.tables);
            node.fault = m_graph.problems.back().message;
        }
        const TableLayout& layout = m_graph.tables[node.table];
        node.id = parsed(node, subject, "id", entity.id, Template::parse);
        node.pins.resize(layout.keys.size());
        for (const Pin& pin : entity.keys)
            addPin(node, pin);
        node.when.resize(layout.indexes.size());
        for (const auto& [name, text] : entity.when) {
            if (const auto index = layout.indexPosition(name); index > 0U)
                node.when[*index] =
                    parsed(node, subject, "condition for " + name, text, parseRecordCondition);
            else
                reportMissing(subject, "index", name, layout.indexes);
        }
        for (const Attribute& attribute : entity.attributes)
            parsed(node, Subject::ofEntity(entity.name, attribute.name), attribute.name, attribute.computed,
                   Template::parse);
        return node;
    }

    void addPin(EntityNode& node, const Pin& pin) {
        const TableLayout& layout = m_graph.tables[node.table];
        const Subject subject = Subject::ofEntity(node.entity->name, pin.name);
        const auto key = layout.keyPosition(pin.name);
        if (!key) {
            reportMissing(subject, "key attribute", pin.name, layout.keys);
            return;
        }
        for (const PinCase& each : pin.content) {
            if (each.text.empty())
                report(subject, fmt::format("{}'s {} is empty, and a key can't be.", subject.name, pin.name));
            node.pins[*key].push_back({parsed(node, subject, pin.name, each.when, parseRecordCondition),
                                       parsed(node, subject, pin.name, each.text, Template::parse)});
        }
    }

    void attachOriginal(std::size_t copy) {
        const Entity& entity = m_model.entities[copy];
        if (entity.copyOf.empty())
            return;
        const Subject subject = Subject::ofEntity(entity.name);
        const auto original = findEntity(subject, entity.copyOf);
        for (auto step = original; step; step = m_graph.nodes[*step].original) {
            if (step == copy) {
                report(subject, fmt::format("{} ends up as a copy of itself.", entity.name));
                return;
            }
        }
        m_graph.nodes[copy].original = original;
    }

    /// On an index, a link that starts its own collection needs nothing from the parent's keys there.
    static bool buildsOnParent(const Edge& edge) {
        return edge.index == 0 ||
               (edge.link->layout != Layout::Own && (edge.parent != edge.child || edge.header.empty()));
    }

    bool closesCycle(const Edge& edge) const {
        for (const Edge* step = &edge; step && buildsOnParent(*step);) {
            if (step->parent == edge.child)
                return true;
            const EntityNode& parent = m_graph.nodes[step->parent];
            step = edge.index == 0 || parent.table == m_graph.nodes[edge.child].table
                       ? parent.parentOn(edge.index)
                       : nullptr;
        }
        return false;
    }

    void attach(const Link& link) {
        const Subject subject = Subject::ofLink(link.name);
        const auto parent = findEntity(subject, link.parent);
        const auto child = findEntity(subject, link.child);
        if (!parent || !child)
            return;
        EntityNode& node = m_graph.nodes[*child];
        const TableLayout& layout = m_graph.tables[node.table];
        const auto index = layout.indexPosition(link.index);
        if (!index) {
            reportMissing(subject, "index", link.index, layout.indexes);
            return;
        }
        const Edge edge{&link,
                        *parent,
                        *child,
                        *index,
                        parsed(node, subject, "id", link.id, Template::parse),
                        parsed(node, subject, "header", link.header, Template::parse)};
        if (closesCycle(edge))
            report(subject, fmt::format("{} makes a cycle: {} would be its own ancestor on {}.", link.name,
                                        link.child, link.index.empty() ? "the table" : link.index));
        else
            node.parents.push_back(edge);
        if (!link.counter.empty())
            m_graph.nodes[*parent].counters.push_back(link.counter);
    }

    const Model& m_model;
    EntityGraph& m_graph;
    std::unordered_map<std::string_view, std::size_t> m_positions;
};

} // namespace

const Edge* EntityNode::parentOn(std::size_t index) const {
    const auto found = std::ranges::find(parents, index, &Edge::index);
    return found == parents.end() ? nullptr : &*found;
}

EntityGraph::EntityGraph(const Model& model) {
    GraphBuilder(model, *this).build();
}

} // namespace keyloom
