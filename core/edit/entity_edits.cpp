#include "core/edit/entity_edits.h"

#include "core/dynamo/condition_syntax.h"
#include "core/edit/attribute_edits.h"
#include "core/edit/naming.h"
#include "core/edit/table_edits.h"
#include "core/keys/chart.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

std::size_t linkPosition(const Model& model, const Link* link) {
    return static_cast<std::size_t>(link - model.links.data());
}

std::string newLinkName(const Model& model, const std::string& parent, const std::string& child) {
    return unusedName(conventionalLinkName(parent, child), patternNames(model));
}

void reconnect(Model& model, std::size_t position, const std::string& parent, const std::string& child) {
    Link& link = model.links[position];
    const bool conventional = link.name == conventionalLinkName(link.parent, link.child);
    link.parent = parent;
    link.child = child;
    if (conventional && link.name != conventionalLinkName(parent, child))
        renameLink(model, position, newLinkName(model, parent, child));
}

bool isAncestor(const Model& model, const std::string& ancestor, std::string entity,
                const std::string& index) {
    // The count ends a cycle that a file brought.
    for (std::size_t step = 0; entity != ancestor; ++step) {
        const Link* link = parentLink(model, entity, index);
        if (!link || step > model.links.size())
            return false;
        entity = link->parent;
    }
    return true;
}

bool hasSamplesBelow(const Model& model, const std::string& entity) {
    return std::ranges::any_of(model.entities, [&](const Entity& each) {
        return !each.samples.empty() && isAncestor(model, entity, each.name, {});
    });
}

void followConventionalId(Model& model, std::size_t position, const std::string& from) {
    const Entity& entity = model.entities[position];
    if (entity.id != conventionalId(from) || hasSamplesBelow(model, entity.name))
        return;
    const std::string wanted = Template::parse(conventionalId(entity.name)).attributes()[0];
    if (canRenameAttribute(model, entity.name, Template::parse(entity.id).attributes()[0], wanted))
        renameAttribute(model, entity.name, Template::parse(entity.id).attributes()[0], wanted);
}

void deleteLinksWhere(Model& model, const std::function<bool(const Link&)>& doomed) {
    for (std::size_t position = model.links.size(); position-- > 0;)
        if (doomed(model.links[position]))
            deleteLink(model, position);
}

template <class Content>
void setEntry(std::vector<Named<Content>>& entries, const std::string& name, Content content) {
    if (content.empty())
        eraseNamed(entries, name);
    else if (auto* entry = findNamed(entries, name))
        entry->content = std::move(content);
    else
        entries.push_back({name, std::move(content)});
}

} // namespace

std::string addEntity(Model& model, const std::string& parent, const std::string& table) {
    const std::string name = unusedName("Entity", namesOf(model.entities));
    model.entities.push_back(
        {.name = name, .table = table == model.tables[0].name ? "" : table, .id = conventionalId(name)});
    if (!parent.empty())
        setParent(model, name, parent);
    return name;
}

void renameEntity(Model& model, std::size_t position, const std::string& to) {
    const std::string from = model.entities[position].name;
    if (from == to)
        return;
    requireNewName(to, namesOf(model.entities), "entity");
    Entity& entity = model.entities[position];
    entity.name = to;
    if (const auto* stray = findNamed(model.straySamples, to)) {
        entity.samples = entity.samples.appended(stray->content);
        eraseNamed(model.straySamples, to);
    }
    // Where two entities had the name, the references are the other's.
    if (findNamed(model.entities, from))
        return;
    for (Entity& each : model.entities)
        follow(each.copyOf, from, to);
    for (std::size_t link = 0; link < model.links.size(); ++link) {
        const Link before = model.links[link];
        if (before.parent == from || before.child == from)
            reconnect(model, link, before.parent == from ? to : before.parent,
                      before.child == from ? to : before.child);
    }
    for (Pattern& pattern : model.patterns) {
        follow(pattern.returns, from, to);
        for (std::string* reference : {&pattern.with, &pattern.put, &pattern.update, &pattern.remove})
            follow(*reference, from, to);
    }
    for (Acceptance& acceptance : model.accepted)
        follow(acceptance.entities, from, to);
    followConventionalId(model, position, from);
}

void deleteEntity(Model& model, std::size_t position) {
    const std::string name = model.entities[position].name;
    model.entities.erase(model.entities.begin() + static_cast<std::ptrdiff_t>(position));
    if (findNamed(model.entities, name))
        return;
    if (const Link* above = parentLink(model, name))
        for (std::size_t link = 0; link < model.links.size(); ++link)
            if (model.links[link].parent == name && model.links[link].index.empty())
                reconnect(model, link, above->parent, model.links[link].child);
    deleteLinksWhere(model, [&](const Link& link) { return link.parent == name || link.child == name; });
    for (Entity& entity : model.entities) {
        if (entity.copyOf == name) {
            entity.copyOf.clear();
            entity.copies.reset();
        }
    }
    std::erase_if(model.patterns, [&](const Pattern& pattern) {
        return pattern.written() == name || pattern.returns == std::vector{name};
    });
    const std::vector<std::string> remaining = patternNames(model);
    for (Pattern& pattern : model.patterns) {
        std::erase(pattern.returns, name);
        follow(pattern.with, name, {});
        if (!contains(remaining, pattern.then))
            pattern.then.clear();
    }
}

std::string duplicateEntity(Model& model, std::size_t position) {
    Entity copy = model.entities[position];
    const std::string original = copy.name;
    copy.name = unusedName(original + "Copy", namesOf(model.entities));
    copy.prefix.reset();
    copy.typeValue.clear();
    model.entities.insert(model.entities.begin() + static_cast<std::ptrdiff_t>(position) + 1, copy);
    for (Link link : std::vector(model.links)) {
        if (link.child != original)
            continue;
        link.child = copy.name;
        link.name = newLinkName(model, link.parent, link.child);
        link.counter.clear();
        link.prefix.reset();
        model.links.push_back(link);
    }
    return copy.name;
}

void moveToTable(Model& model, const std::string& entity, const std::string& table) {
    const Table& target = named(model.tables, table);
    const std::vector<KeyAttribute> keys = keyAttributesOf(target);
    std::vector<std::string> moved;
    for (Entity& each : model.entities) {
        if (tableNameOf(model, each) == table || !isAncestor(model, entity, each.name, {}))
            continue;
        each.table = &target == &model.tables.front() ? "" : table;
        std::erase_if(each.keys, [&](const Pin& pin) { return !findNamed(keys, pin.name); });
        std::erase_if(each.when, [&](const auto& when) { return !findNamed(target.indexes, when.name); });
        moved.push_back(each.name);
    }
    deleteLinksWhere(model, [&](const Link& link) {
        return contains(moved, link.child) && !link.index.empty() && !findNamed(target.indexes, link.index);
    });
}

const Link* parentLink(const Model& model, std::string_view child, std::string_view index) {
    const auto found = std::ranges::find_if(
        model.links, [&](const Link& link) { return link.child == child && link.index == index; });
    return found == model.links.end() ? nullptr : &*found;
}

void setParent(Model& model, const std::string& child, const std::string& parent, const std::string& index) {
    const Link* existing = parentLink(model, child, index);
    if (parent.empty()) {
        if (existing)
            deleteLink(model, linkPosition(model, existing));
        return;
    }
    if (isAncestor(model, child, parent, index))
        throw Error(fmt::format("{} can't go under {}: it would be its own ancestor.", child, parent));
    if (existing)
        reconnect(model, linkPosition(model, existing), parent, child);
    else
        model.links.push_back(
            {.name = newLinkName(model, parent, child), .parent = parent, .child = child, .index = index});
    if (index.empty())
        moveToTable(model, child, tableNameOf(model, named(model.entities, parent)));
}

void placeEntity(Model& model, const std::string& entity, const TreePlace& place) {
    if (!place.index.empty() && tableNameOf(model, named(model.entities, entity)) != place.table)
        throw Error(fmt::format("{} is an index of {}. Move {} to that table first.", place.index,
                                place.table, entity));
    setParent(model, entity, place.parent, place.index);
    if (!place.parent.empty())
        return;
    if (place.index.empty()) {
        moveToTable(model, entity, place.table);
        return;
    }
    const Chart chart = flatten(model);
    const ChartEntry& entry = chart.entry(entity);
    const TableLayout& table = chart.tableOf(entry);
    for (const std::size_t key : named(table.indexes, place.index).keys())
        if (!entry.keys[key])
            pinKey(model, entity, table.keys[key].name, pathOf(model, entity).text());
}

bool isOpenFor(const Chart& chart, const ChartEntry& entry, const IndexLayout& index) {
    const TableLayout& table = chart.tableOf(entry);
    // An index whose keys no entity has a template for may be meant for plain attributes.
    const auto isOpen = [&](std::size_t key) {
        return !entry.keys[key] && !table.primary().hasKey(key) && table.keys[key].type == Type::String &&
               (chart.isManaged(entry.table, key) || table.keys[key].name.starts_with(index.name));
    };
    return index.isGlobal() && index.partitionKey.size() == 1 && index.sortKey.size() == 1 &&
           std::ranges::all_of(index.keys(), isOpen);
}

std::string addSecondParent(Model& model, const std::string& child, const std::string& parent) {
    const Chart chart = flatten(model);
    const ChartEntry& entry = chart.entry(child);
    const TableLayout& table = chart.tableOf(entry);
    const auto isFree = [&](const IndexLayout& index) {
        return isOpenFor(chart, entry, index) &&
               (parent == child || !isAncestor(model, child, parent, index.name));
    };
    const auto free = std::ranges::find_if(table.indexes, isFree);
    Link link{.name = newLinkName(model, parent, child),
              .parent = parent,
              .child = child,
              .index = free != table.indexes.end() ? free->name : addIndex(model, table.name)};
    // Its own id can't also name its parent.
    if (parent == child)
        link.header = conventionalId("parent " + parent);
    model.links.push_back(link);
    return link.name;
}

void renameLink(Model& model, std::size_t position, const std::string& to) {
    const std::string from = model.links[position].name;
    if (from == to)
        return;
    requireNewName(to, patternNames(model), "link or pattern");
    model.links[position].name = to;
    followPattern(model, from, to);
}

void deleteLink(Model& model, std::size_t position) {
    const std::string name = model.links[position].name;
    model.links.erase(model.links.begin() + static_cast<std::ptrdiff_t>(position));
    eraseNamed(model.patterns, name);
    for (Pattern& pattern : model.patterns)
        follow(pattern.then, name, {});
}

void pinKey(Model& model, const std::string& entity, const std::string& key, const std::string& text) {
    Template::parse(text);
    pinKey(model, entity, key, std::vector<PinCase>{{.text = text}});
}

void pinKey(Model& model, const std::string& entity, const std::string& key, std::vector<PinCase> cases) {
    if (cases.size() == 1 && cases[0].text.empty() && cases[0].when.empty())
        cases.clear();
    setEntry(named(model.entities, entity).keys, key, std::move(cases));
}

std::vector<PinCase> pinCasesOf(const ChartKey& key) {
    std::vector<PinCase> cases(std::max<std::size_t>(1, key.cases.size()));
    for (std::size_t i = 0; i < key.cases.size(); ++i)
        cases[i] = {.when = toText(key.cases[i].when), .text = key.cases[i].text.text()};
    return cases;
}

void setSparseCondition(Model& model, const std::string& entity, const std::string& index,
                        const std::string& text) {
    setEntry(named(model.entities, entity).when, index,
             parseCondition(text).isEmpty() ? std::string() : text);
}

} // namespace keyloom
