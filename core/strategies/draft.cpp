#include "core/strategies/draft.h"

#include "core/edit/attribute_edits.h"
#include "core/edit/table_edits.h"
#include "core/keys/entity_attributes.h"
#include "core/strategies/sample_filling.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

/// Without what merely describes it or sizes its workload.
Pattern essenceOf(Pattern pattern) {
    pattern.name = pattern.description = "";
    pattern.example = {};
    pattern.perMonth = pattern.peakPerSecond = pattern.results = std::nullopt;
    return pattern;
}

} // namespace

std::string Draft::joined(const std::vector<Template>& pieces) const {
    return joinTemplates(pieces, m_model.keyStyle.delimiter).text();
}

std::string Draft::keyOf(std::string_view prefix, const Names& names) const {
    std::vector pieces{Template::literal(prefix)};
    for (const std::string& name : names)
        pieces.push_back(Template::hole(name));
    return joined(pieces);
}

std::string Draft::addPattern(Pattern pattern) {
    if (const auto equal = std::ranges::find(m_model.patterns, essenceOf(pattern), essenceOf);
        equal != m_model.patterns.end())
        return equal->name;
    pattern.name = unusedName(pattern.name, patternNames(m_model));
    return m_model.patterns.emplace_back(std::move(pattern)).name;
}

std::string Draft::addGet(const ChartEntry& entry) {
    return addPattern(
        {.name = camelCase("get " + entry.name), .returns = {entry.name}, .given = entry.identity});
}

std::string Draft::addLink(Link link) {
    link.name = unusedName(conventionalLinkName(link.parent, link.child), patternNames(m_model));
    return m_model.links.emplace_back(std::move(link)).name;
}

Entity& Draft::addEntity(const std::string& name, const std::string& beside) {
    requireNewName(name, namesOf(flatten(m_model).entries), "entity");
    return m_model.entities.emplace_back(Entity{.name = name, .table = entity(beside).table});
}

void Draft::addAttribute(const std::string& owner, const Attribute& attribute) {
    if (contains(entity(owner).samples.names(), attribute.name) &&
        !contains(namesOf(entry(owner).attributes), attribute.name))
        throw Error(fmt::format("{}'s samples already have a field called {}.", owner, attribute.name));
    keyloom::addAttribute(m_model, owner, attribute.name);
    entity(owner).attributes.back() = attribute;
}

void Draft::declareFrom(const ChartEntry& source, const Names& names, const std::string& holder) {
    for (const std::string& name : without(names, namesOf(entry(holder).attributes))) {
        Attribute& held = entity(holder).attributes.emplace_back(borrowed(named(source.attributes, name)));
        held.description.clear();
    }
}

std::string Draft::indexFor(const std::string& owner, const std::string& chosen) {
    return chosen.empty() ? addIndex(m_model, tableOf(owner).name) : chosen;
}

std::string Draft::invertedIndex(const std::string& owner) {
    Table& table = tableOf(owner);
    const Index inverted{.name = unusedName("Inverted", namesOf(table.indexes)),
                         .partitionKey = {{.name = table.sortKey->name}},
                         .sortKey = {{.name = table.partitionKey.name}}};
    for (const Index& index : table.indexes)
        if (namesOf(index.partitionKey) == namesOf(inverted.partitionKey) &&
            namesOf(index.sortKey) == namesOf(inverted.sortKey))
            return index.name;
    return table.indexes.emplace_back(inverted).name;
}

void Draft::pinIndexKeys(const std::string& owner, const std::string& index, const std::string& partition,
                         const std::string& sort) {
    const Index& keys = named(tableOf(owner).indexes, index);
    const ChartEntry current = entry(owner);
    pinKey(m_model, owner, keys.partitionKey[0].name,
           withCaseFolded(Template::parse(partition), current.attributes).text());
    pinKey(m_model, owner, keys.sortKey[0].name,
           withCaseFolded(Template::parse(sort), current.attributes).text());
}

std::string Draft::moveUnder(const ChartEntry& child, const std::string& parent) {
    if (const Link* existing = parentLink(m_model, child.name); existing && existing->parent == parent)
        return existing->name;
    const ChartEntry above = entry(parent);
    dealParents(*this, above, child);
    Model moved = m_model;
    for (const KeyAttribute& key : {tableOf(child.name).partitionKey, *tableOf(child.name).sortKey})
        pinKey(moved, child.name, key.name, "");
    // Pinned keys may have been all that identified it.
    if (Entity& entity = named(moved.entities, child.name); entity.id.empty())
        entity.id = keyOf({}, without(child.identity, above.identity));
    setParent(moved, child.name, parent);

    const Chart before = flatten(m_model);
    const Chart after = flatten(moved);
    for (std::size_t position = 0; position < moved.entities.size(); ++position) {
        const ChartEntry& heir = before.entries[position];
        const Names gained = without(among(above.identity, namesOf(after.entries[position].attributes)),
                                     namesOf(heir.attributes));
        if (heir.name != child.name && !gained.empty())
            copyValues(*this, child, heir, gained);
    }
    for (std::size_t position = 0; position < moved.entities.size(); ++position)
        moved.entities[position].samples = m_model.entities[position].samples;
    m_model = std::move(moved);
    return parentLink(m_model, child.name)->name;
}

Template sortingHole(const Attribute& attribute) {
    if (attribute.type != AttributeType::Integer)
        return Template::hole(attribute.name);
    const auto digits = static_cast<std::uint32_t>(attribute.max.bytes().size());
    return Template::hole(attribute.name, {{Filter::Kind::Pad, digits}});
}

Pattern orderedBy(Pattern read, const ChartEntry& entry, const std::string& attribute) {
    read.orderBy = attribute;
    if (!attribute.empty() && isTime(named(entry.attributes, attribute))) {
        read.descending = true;
        read.limit = 25;
    }
    return read;
}

} // namespace keyloom
