#include "core/edit/table_edits.h"

#include "core/dynamo/limits.h"
#include "core/edit/entity_edits.h"
#include "core/edit/naming.h"
#include "core/keys/attribute_values.h"
#include "core/keys/chart.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

void forEachKey(Table& table, const std::function<void(KeyAttribute&)>& visit) {
    visit(table.partitionKey);
    if (table.sortKey)
        visit(*table.sortKey);
    for (Index& index : table.indexes) {
        std::ranges::for_each(index.partitionKey, visit);
        std::ranges::for_each(index.sortKey, visit);
    }
}

bool isOn(const Model& model, const std::string& entity, std::size_t table) {
    const Entity* found = findNamed(model.entities, entity);
    return found && tableNameOf(model, *found) == model.tables[table].name;
}

void forEachEntityOn(Model& model, std::size_t table, const std::function<void(Entity&)>& visit) {
    for (Entity& entity : model.entities)
        if (tableNameOf(model, entity) == model.tables[table].name)
            visit(entity);
}

void forEachPatternOn(Model& model, std::size_t table, const std::function<void(Pattern&)>& visit) {
    for (Pattern& pattern : model.patterns) {
        const Link* link = findNamed(model.links, pattern.name);
        const std::string& entity = !pattern.returns.empty() ? pattern.returns[0]
                                    : link                   ? link->child
                                                             : pattern.written();
        if (isOn(model, entity, table))
            visit(pattern);
    }
}

void dropUnusedPins(Model& model, std::size_t table, const std::vector<KeyAttribute>& before) {
    const std::vector<KeyAttribute> keys = keyAttributesOf(model.tables[table]);
    forEachEntityOn(model, table, [&](Entity& entity) {
        std::erase_if(entity.keys, [&](const Pin& pin) {
            return findNamed(before, pin.name) && !findNamed(keys, pin.name);
        });
    });
}

/// The attribute, if the table's entities or literal items have it as data of their own.
std::optional<Attribute> plainAttribute(const Model& model, std::size_t table, const std::string& name) {
    for (const ChartEntry& entry : flatten(model).entries)
        if (const Attribute* attribute = entry.table == table ? findNamed(entry.attributes, name) : nullptr)
            return *attribute;
    return name == model.tables[table].typeAttribute ? std::optional(Attribute{.name = name}) : std::nullopt;
}

void renameKey(Model& model, std::size_t table, const std::string& from, const std::string& to) {
    forEachKey(model.tables[table], [&](KeyAttribute& key) { follow(key.name, from, to); });
    for (Index& index : model.tables[table].indexes)
        follow(index.projection.attributes, from, to);
    model.tables[table].items = model.tables[table].items.withFieldRenamed(from, to);
    forEachEntityOn(model, table, [&](Entity& entity) {
        for (Pin& pin : entity.keys)
            follow(pin.name, from, to);
    });
    forEachPatternOn(model, table, [&](Pattern& pattern) {
        for (std::string* condition : {&pattern.keyCondition, &pattern.filter, &pattern.condition})
            followInCondition(*condition, from, to, Mentions::Attributes);
    });
    for (Acceptance& acceptance : model.accepted)
        if (!acceptance.entities.empty() && isOn(model, acceptance.entities[0], table))
            follow(acceptance.attribute, from, to);
}

/// An index that borrows a key from elsewhere in the table can't rename it.
bool ownsKey(const Model& model, const KeySide& side, const std::string& name) {
    Table table = model.tables[side.table];
    std::size_t uses = 0;
    forEachKey(table, [&](const KeyAttribute& key) { uses += key.name == name ? 1 : 0; });
    return (!side.index || uses == 1) && !plainAttribute(model, side.table, name);
}

KeyAttribute chooseKey(Model& model, const KeySide& side, const KeyAttribute* replaced,
                       const std::string& name) {
    const std::vector<KeyAttribute> keys = keyAttributesOf(model.tables[side.table]);
    if (const KeyAttribute* existing = findNamed(keys, name))
        return *existing;
    if (const auto plain = plainAttribute(model, side.table, name)) {
        const bool counts =
            plain->format == TimeFormat::EpochSeconds || plain->format == TimeFormat::EpochMillis;
        const Type type = counts ? Type::Number : storedType(plain->type);
        return {.name = name, .type = type == Type::Number || type == Type::Binary ? type : Type::String};
    }
    if (!replaced || contains(model.tables[side.table].items.names(), name) ||
        !ownsKey(model, side, replaced->name))
        return {.name = name};
    renameKey(model, side.table, replaced->name, name);
    KeyAttribute renamed = *replaced;
    renamed.name = name;
    return renamed;
}

} // namespace

std::string addTable(Model& model) {
    Table table = defaultTable();
    table.name = unusedName("Table", namesOf(model.tables));
    model.tables.push_back(table);
    return table.name;
}

void renameTable(Model& model, std::size_t table, const std::string& to) {
    const std::string from = model.tables[table].name;
    if (from == to)
        return;
    requireNewName(to, namesOf(model.tables), "table");
    model.tables[table].name = to;
    for (Entity& entity : model.entities)
        if (!entity.table.empty())
            follow(entity.table, from, to);
    for (Acceptance& acceptance : model.accepted)
        if (!acceptance.table.empty())
            follow(acceptance.table, from, to);
}

void deleteTable(Model& model, std::size_t table) {
    const std::string name = model.tables[table].name;
    if (model.tables.size() == 1)
        throw Error("A model needs at least one table.");
    forEachEntityOn(model, table, [&](const Entity& entity) {
        throw Error(
            fmt::format("{} is still in {}. Move or delete the table's entities first.", entity.name, name));
    });
    model.tables.erase(model.tables.begin() + static_cast<std::ptrdiff_t>(table));
}

std::string addIndex(Model& model, const std::string& table) {
    Table& target = named(model.tables, table);
    const std::vector<KeyAttribute> keys = keyAttributesOf(target);
    for (int number = 1;; ++number) {
        const std::string name = "GSI" + std::to_string(number);
        if (findNamed(target.indexes, name) || findNamed(keys, name + "PK") || findNamed(keys, name + "SK"))
            continue;
        target.indexes.push_back(
            {.name = name, .partitionKey = {{.name = name + "PK"}}, .sortKey = {{.name = name + "SK"}}});
        return name;
    }
}

void renameIndex(Model& model, std::size_t table, std::size_t index, const std::string& to) {
    const std::string from = model.tables[table].indexes[index].name;
    if (from == to)
        return;
    requireNewName(to, namesOf(model.tables[table].indexes), "index");
    model.tables[table].indexes[index].name = to;
    if (from.empty())
        return;
    for (Link& link : model.links)
        if (isOn(model, link.child, table))
            follow(link.index, from, to);
    forEachEntityOn(model, table, [&](Entity& entity) {
        for (auto& when : entity.when)
            follow(when.name, from, to);
    });
    forEachPatternOn(model, table, [&](Pattern& pattern) { follow(pattern.index, from, to); });
    for (Acceptance& acceptance : model.accepted)
        if (acceptance.table.empty() || acceptance.table == model.tables[table].name)
            follow(acceptance.index, from, to);
}

void deleteIndex(Model& model, std::size_t table, std::size_t index) {
    const std::vector<KeyAttribute> before = keyAttributesOf(model.tables[table]);
    std::vector<Index>& indexes = model.tables[table].indexes;
    const std::string name = indexes[index].name;
    indexes.erase(indexes.begin() + static_cast<std::ptrdiff_t>(index));
    dropUnusedPins(model, table, before);
    if (name.empty() || findNamed(indexes, name))
        return;
    for (std::size_t link = model.links.size(); link-- > 0;)
        if (model.links[link].index == name && isOn(model, model.links[link].child, table))
            deleteLink(model, link);
    forEachEntityOn(model, table, [&](Entity& entity) { eraseNamed(entity.when, name); });
    forEachPatternOn(model, table, [&](Pattern& pattern) {
        if (pattern.index == name)
            pattern.index = pattern.keyCondition = pattern.filter = {};
    });
}

void setIndexLocal(Model& model, std::size_t table, std::size_t index, bool local) {
    const std::vector<KeyAttribute> before = keyAttributesOf(model.tables[table]);
    Index& target = model.tables[table].indexes[index];
    if (target.local == local)
        return;
    target.local = local;
    target.partitionKey = {local ? model.tables[table].partitionKey
                                 : KeyAttribute{.name = unusedName(target.name + "PK", namesOf(before))}};
    dropUnusedPins(model, table, before);
}

std::vector<KeyAttribute> keysOf(const Model& model, const KeySide& side) {
    const Table& table = model.tables[side.table];
    if (side.index)
        return side.sort ? table.indexes[*side.index].sortKey : table.indexes[*side.index].partitionKey;
    if (!side.sort)
        return {table.partitionKey};
    return table.sortKey ? std::vector{*table.sortKey} : std::vector<KeyAttribute>();
}

void setKeyNames(Model& model, const KeySide& side, const std::vector<std::string>& names) {
    Table& table = model.tables[side.table];
    const bool isGlobal = side.index && !table.indexes[*side.index].local;
    if (names.empty() && !side.sort)
        throw Error("Name the partition key.");
    if (names.size() > (isGlobal ? limits::keyAttributes : 1))
        throw Error(isGlobal ? "A key has at most four attributes."
                             : "Only a global index's key can have several attributes.");
    const std::vector<KeyAttribute> before = keyAttributesOf(table);
    const std::vector<KeyAttribute> old = keysOf(model, side);
    std::vector<KeyAttribute> keys;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const bool replaces = i < old.size() && !contains(names, old[i].name);
        keys.push_back(chooseKey(model, side, replaces ? &old[i] : nullptr, names[i]));
    }
    if (side.index)
        (side.sort ? table.indexes[*side.index].sortKey : table.indexes[*side.index].partitionKey) = keys;
    else if (side.sort)
        table.sortKey = keys.empty() ? std::nullopt : std::optional(keys[0]);
    else
        table.partitionKey = keys[0];
    for (Index& index : table.indexes)
        if (index.local && !side.index && !side.sort)
            index.partitionKey = keys;
    dropUnusedPins(model, side.table, before);
}

void setKeyType(Model& model, std::size_t table, const std::string& key, Type type) {
    forEachKey(model.tables[table], [&](KeyAttribute& each) {
        if (each.name == key)
            each.type = type;
    });
}

} // namespace keyloom
