#include "core/keys/entity_attributes.h"

#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {

Attribute borrowed(Attribute attribute) {
    attribute.computed.clear();
    attribute.defaultValue = {};
    attribute.generate = Generator::None;
    attribute.unique = false;
    attribute.optional = attribute.optional || !attribute.presentWith.empty();
    attribute.presentWith.clear();
    return attribute;
}

Template withCaseFolded(const Template& text, const std::vector<Attribute>& attributes) {
    Template folded;
    for (Template::Part part : text.parts()) {
        const Attribute* attribute = part.isHole ? findNamed(attributes, part.text) : nullptr;
        if (attribute && attribute->ignoreCase && !contains(part.filters, Filter{Filter::Kind::Lower}) &&
            !contains(part.filters, Filter{Filter::Kind::Upper}))
            part.filters.insert(part.filters.begin(), {Filter::Kind::Lower});
        folded += part;
    }
    return folded;
}

namespace {

std::vector<std::string> inputsOf(const Attribute& attribute) {
    std::vector<std::string> names;
    for (const HoleSpan& hole : findHoles(attribute.computed))
        if (hole.closed && !hole.name(attribute.computed).empty())
            addOnce(names, hole.name(attribute.computed));
    return names;
}

/// Moves each computed attribute after its inputs, and returns the names that depend on themselves.
std::vector<std::string> orderByInputs(std::vector<Attribute>& attributes) {
    if (std::ranges::all_of(attributes, &std::string::empty, &Attribute::computed))
        return {};
    std::vector<Attribute> ordered;
    ordered.reserve(attributes.size());
    std::vector<Attribute> waiting = std::move(attributes);
    for (std::size_t before = 0; !waiting.empty() && waiting.size() != before;) {
        before = waiting.size();
        std::vector<Attribute> later;
        for (Attribute& attribute : waiting) {
            bool ready = true;
            for (const std::string& name : inputsOf(attribute)) {
                const Attribute* input = findNamed(ordered, name);
                ready = ready && input != nullptr;
                attribute.optional = attribute.optional || (input && input->optional);
            }
            (ready ? ordered : later).push_back(std::move(attribute));
        }
        waiting = std::move(later);
    }
    attributes = std::move(ordered);
    for (const Attribute& attribute : waiting)
        attributes.push_back(borrowed(attribute));
    return namesOf(waiting);
}

} // namespace

EntityAttributes::EntityAttributes(const EntityGraph& graph)
    : m_graph(graph), m_identities(graph.nodes.size()), m_resolved(graph.nodes.size()) {
    for (std::size_t entity = 0; entity < graph.nodes.size(); ++entity)
        resolveIdentity(entity);
    for (std::size_t entity = 0; entity < graph.nodes.size(); ++entity)
        m_attributes.push_back(gather(entity));
}

const std::vector<std::string>& EntityAttributes::resolveIdentity(std::size_t entity) {
    if (m_resolved[entity])
        return m_identities[entity];
    m_resolved[entity] = true;
    const EntityNode& node = m_graph.nodes[entity];
    const Edge* parent = node.parentOn(0);
    std::vector<std::string> names = parent ? resolveIdentity(parent->parent) : std::vector<std::string>();
    for (const std::string& name : node.id.attributes())
        addOnce(names, name);
    if (node.id.empty()) {
        const TableLayout& table = m_graph.tables[node.table];
        for (const std::size_t key : table.primary().keys()) {
            if (node.pins[key].empty() && findNamed(node.entity->attributes, table.keys[key].name))
                addOnce(names, table.keys[key].name);
            for (const KeyCase& each : node.pins[key])
                for (const std::string& name : each.text.attributes())
                    addOnce(names, name);
        }
        for (const std::string& name : parent ? parent->id.attributes() : std::vector<std::string>())
            addOnce(names, name);
    }
    return m_identities[entity] = std::move(names);
}

std::vector<std::string> EntityAttributes::ownIdentity(std::size_t entity) const {
    const Edge* parent = m_graph.nodes[entity].parentOn(0);
    const std::vector<std::string>& all = identity(entity);
    return {all.begin() + (parent ? std::ssize(identity(parent->parent)) : 0), all.end()};
}

Attribute EntityAttributes::definition(std::size_t entity, const std::string& name) const {
    std::vector<std::size_t> sources{entity};
    for (std::size_t next = 0; next < sources.size(); ++next) {
        const EntityNode& node = m_graph.nodes[sources[next]];
        if (const Attribute* declared = findNamed(node.entity->attributes, name))
            return next == 0 ? *declared : borrowed(*declared);
        if (contains(node.counters, name))
            return {.name = name,
                    .type = AttributeType::Integer,
                    .defaultValue = next == 0 ? Value::integer(0) : Value(),
                    .isMutable = true};
        if (node.original)
            addOnce(sources, *node.original);
        for (const Edge& edge : node.parents)
            addOnce(sources, edge.parent);
    }
    return {.name = name};
}

std::vector<Attribute> EntityAttributes::gather(std::size_t entity) const {
    const EntityNode& node = m_graph.nodes[entity];
    std::vector<Attribute> attributes;
    attributes.reserve(identity(entity).size() + node.entity->attributes.size());
    const auto add = [&](const std::vector<std::string>& names) {
        for (const std::string& name : names)
            if (!findNamed(attributes, name))
                attributes.push_back(definition(entity, name));
    };
    add(identity(entity));
    for (const Edge& edge : node.parents)
        add(edge.header.empty() ? identity(edge.parent) : edge.header.attributes());
    if (node.original) {
        const std::vector<Attribute> originals = gather(*node.original);
        for (const Attribute& original : originals)
            if ((!node.entity->copies || contains(*node.entity->copies, original.name)) &&
                !findNamed(attributes, original.name) && !findNamed(node.entity->attributes, original.name))
                attributes.push_back(borrowed(original));
    }
    add(namesOf(node.entity->attributes));
    for (const Attribute& declared : node.entity->attributes)
        add(inputsOf(declared));
    for (const Edge& edge : node.parents)
        add(edge.id.attributes());
    for (const std::vector<KeyCase>& pin : node.pins)
        for (const KeyCase& each : pin)
            add(each.text.attributes());
    return attributes;
}

std::vector<Attribute> EntityAttributes::takeCompleted(std::size_t entity, const std::vector<ChartKey>& keys,
                                                       std::vector<Problem>& problems) {
    std::vector<Attribute> attributes = std::move(m_attributes[entity]);
    for (const ChartKey& key : keys)
        for (const KeyCase& each : key.cases)
            for (const std::string& name : each.text.attributes())
                if (!findNamed(attributes, name))
                    attributes.push_back(definition(entity, name));
    for (const std::string& counter : m_graph.nodes[entity].counters)
        if (!findNamed(attributes, counter))
            attributes.push_back(definition(entity, counter));

    const std::string& name = m_graph.nodes[entity].entity->name;
    for (Attribute& attribute : attributes) {
        if (attribute.presentWith.empty())
            continue;
        attribute.optional = true;
        if (!findNamed(attributes, attribute.presentWith))
            problems.push_back(
                {Subject::ofEntity(name, attribute.name),
                 fmt::format("{}'s {} is present with \"{}\", which is not one of its attributes.{}", name,
                             attribute.name, attribute.presentWith,
                             didYouMean(attribute.presentWith, namesOf(attributes)))});
    }
    for (const std::string& circular : orderByInputs(attributes))
        problems.push_back({Subject::ofEntity(name, circular),
                            fmt::format("{}'s {} is computed from itself.", name, circular)});
    return attributes;
}

} // namespace keyloom
