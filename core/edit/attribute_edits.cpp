#include "core/edit/attribute_edits.h"

#include "core/dynamo/json.h"
#include "core/edit/naming.h"
#include "core/keys/attribute_values.h"
#include "core/keys/chart.h"
#include "core/support/task.h"

#include <fmt/core.h>

#include <set>

namespace keyloom {
namespace {

using Family = std::set<std::string>;

std::vector<std::string> entitiesOf(const Model& model, const Pattern& pattern) {
    std::vector<std::string> names = pattern.returns;
    names.push_back(pattern.with);
    names.push_back(pattern.written());
    if (const Link* link = findNamed(model.links, pattern.name))
        names.push_back(link->child);
    return names;
}

/// Whether the child has the attribute because its parent does.
bool passesDown(const Chart& chart, const Link& link, const std::string& attribute) {
    const ChartEntry* parent = findNamed(chart.entries, link.parent);
    const ChartEntry* child = findNamed(chart.entries, link.child);
    return parent && child &&
           (contains(parent->identity, attribute) ||
            std::ranges::any_of(child->keys, [&](const ChartKey& key) {
                return key.origin == ChartKey::Origin::Derived && contains(key.inputs(), attribute) &&
                       (link.id.empty() ? !contains(child->identity, attribute)
                                        : link.id.find(attribute) == std::string::npos);
            }));
}

/// The entities in which the name means the same attribute.
Family familyOf(const Model& model, const Chart& chart, const std::string& entity,
                const std::string& attribute) {
    std::vector<std::vector<std::string>> groups;
    for (const Link& link : model.links)
        if (passesDown(chart, link, attribute))
            groups.push_back({link.parent, link.child});
    for (const Entity& each : model.entities)
        if (!each.copyOf.empty() && (!each.copies || contains(*each.copies, attribute) ||
                                     each.id.find(attribute) != std::string::npos))
            groups.push_back({each.name, each.copyOf});
    for (const Pattern& pattern : model.patterns)
        if ((pattern.given && contains(*pattern.given, attribute)) || pattern.orderBy == attribute)
            groups.push_back(entitiesOf(model, pattern));
    for (std::vector<std::string>& group : groups)
        std::erase_if(group, [&](const std::string& name) {
            const ChartEntry* entry = findNamed(chart.entries, name);
            return !entry || !findNamed(entry->attributes, attribute);
        });
    Family family{entity};
    for (std::size_t before = 0; before != family.size();) {
        before = family.size();
        for (const std::vector<std::string>& group : groups)
            if (std::ranges::any_of(group, [&](const std::string& name) { return family.contains(name); }))
                family.insert(group.begin(), group.end());
    }
    return family;
}

std::string nameFault(const Model& model, const Chart& chart, const Family& family, const std::string& name) {
    if (name.empty())
        return "Give the attribute a name.";
    if (name.find_first_of("{}|") != std::string::npos || name != trimmed(name))
        return "A template can't name an attribute with {, } or |, or with a space at either end.";
    for (const Entity& entity : model.entities) {
        if (!family.contains(entity.name))
            continue;
        const ChartEntry& entry = chart.entry(entity.name);
        if (findNamed(entry.attributes, name))
            return fmt::format("{} already has an attribute called {}.", entity.name, name);
        const auto key = chart.tableOf(entry).keyPosition(name);
        if (name == chart.tableOf(entry).typeAttribute || (key && entry.keys[*key].isTemplated()))
            return fmt::format("{} is filled in by the chart. Choose another name.", name);
    }
    return {};
}

std::string renameFault(const Model& model, const Chart& chart, const Family& family, const std::string& to) {
    for (const Entity& entity : model.entities)
        if (family.contains(entity.name) && contains(entity.samples.names(), to))
            return fmt::format("{}'s samples already have a field called {}.", entity.name, to);
    return nameFault(model, chart, family, to);
}

void followInEntity(Entity& entity, const std::string& from, const std::string& to) {
    followInTemplate(entity.id, from, to);
    for (Attribute& attribute : entity.attributes) {
        follow(attribute.name, from, to);
        follow(attribute.presentWith, from, to);
        followInTemplate(attribute.computed, from, to);
    }
    for (Pin& pin : entity.keys) {
        for (PinCase& each : pin.content) {
            followInTemplate(each.text, from, to);
            followInCondition(each.when, from, to, Mentions::Attributes);
        }
    }
    for (auto& when : entity.when)
        followInCondition(when.content, from, to, Mentions::Attributes);
    if (entity.copies)
        follow(*entity.copies, from, to);
    entity.samples = entity.samples.withFieldRenamed(from, to);
}

void followInPattern(Pattern& pattern, const std::string& from, const std::string& to) {
    if (pattern.given)
        follow(*pattern.given, from, to);
    follow(pattern.orderBy, from, to);
    for (std::vector<std::string>* names : {&pattern.select, &pattern.sets, &pattern.adds})
        follow(*names, from, to);
    for (std::string* condition :
         {&pattern.where, &pattern.keyCondition, &pattern.filter, &pattern.condition})
        followInCondition(*condition, from, to, Mentions::Both);
    if (const Value example(pattern.example[from]); example)
        pattern.example.set(from, {}).set(to, example);
}

/// Where other entities of the table keep the old name, its keys and its time to live stay theirs.
void followInTable(Table& table, bool othersKeepIt, const std::string& from, const std::string& to) {
    for (Index& index : table.indexes) {
        std::vector<std::string>& projected = index.projection.attributes;
        if (contains(projected, from) && (othersKeepIt || contains(projected, to)))
            addOnce(projected, to);
        else
            follow(projected, from, to);
    }
    if (othersKeepIt)
        return;
    follow(table.ttlAttribute, from, to);
    follow(table.partitionKey.name, from, to);
    if (table.sortKey)
        follow(table.sortKey->name, from, to);
    for (Index& index : table.indexes)
        for (std::vector<KeyAttribute>* side : {&index.partitionKey, &index.sortKey})
            for (KeyAttribute& key : *side)
                follow(key.name, from, to);
}

RecordSet retyped(const RecordSet& records, const Attribute& attribute) {
    std::vector<RecordBlockPtr> blocks = records.blocks();
    parallelFor(blocks.size(), [&](std::size_t position) {
        const RecordBlock& block = *blocks[position];
        RecordBlockBuilder builder;
        bool changed = false;
        for (std::size_t row = 0; row < block.size() && contains(block.names, attribute.name); ++row) {
            block[row].forEachField([&](std::uint32_t nameId, ValueView value) {
                Value read;
                Value unused;
                if (block.names[nameId] == attribute.name && !value.is(Type::Null) &&
                    !admitValue(attribute, value, unused).empty())
                    read = valueFromText(attribute, toDisplayText(value));
                const bool fits = read && admitValue(attribute, read, unused).empty();
                builder.add(block.names[nameId], fits ? ValueView(read) : value);
                changed = changed || fits;
            });
            builder.endRecord();
        }
        if (changed)
            blocks[position] = builder.finish();
    });
    return RecordSet(blocks);
}

} // namespace

void addAttribute(Model& model, const std::string& entity, const std::string& name) {
    if (const std::string fault = nameFault(model, flatten(model), {entity}, name); !fault.empty())
        throw Error(fault);
    Entity& owner = named(model.entities, entity);
    owner.attributes.push_back({.name = name, .optional = !owner.samples.empty()});
}

Attribute& declareAttribute(Model& model, const std::string& entity, const std::string& name) {
    if (Attribute* own = findNamed(named(model.entities, entity).attributes, name))
        return *own;
    const Chart chart = flatten(model);
    std::vector<std::string> sources{entity};
    for (std::size_t next = 0; next < sources.size(); ++next) {
        Entity& source = named(model.entities, sources[next]);
        if (Attribute* declared = findNamed(source.attributes, name))
            return *declared;
        const auto consider = [&](const std::string& other) {
            if (findNamed(model.entities, other) && findNamed(chart.entry(other).attributes, name))
                addOnce(sources, other);
        };
        consider(source.copyOf);
        for (const Link& link : model.links)
            if (link.child == source.name && passesDown(chart, link, name))
                consider(link.parent);
    }
    return named(model.entities, sources.back())
        .attributes.emplace_back(named(chart.entry(sources.back()).attributes, name));
}

void setAttributeType(Model& model, const std::string& entity, const std::string& name, AttributeType type) {
    declareAttribute(model, entity, name).type = type;
    const Chart chart = flatten(model);
    for (const std::string& member : familyOf(model, chart, entity, name)) {
        RecordSet& samples = named(model.entities, member).samples;
        samples = retyped(samples, {.name = name, .type = named(chart.entry(member).attributes, name).type});
    }
}

void deleteAttribute(Model& model, const std::string& entity, const std::string& name) {
    Entity& owner = named(model.entities, entity);
    eraseNamed(owner.attributes, name);
    for (Attribute& attribute : owner.attributes)
        follow(attribute.presentWith, name, {});
    for (Link& link : model.links)
        if (link.parent == entity)
            follow(link.counter, name, {});
    for (Entity& each : model.entities)
        if (each.copies && (each.copyOf == entity || each.name == entity))
            std::erase(*each.copies, name);
    if (findNamed(flatten(model).entry(entity).attributes, name))
        throw Error(fmt::format("{} can't be removed while {} inherits it or one of its templates uses it.",
                                name, entity));
    owner.samples = owner.samples.withoutField(name);
}

bool canRenameAttribute(const Model& model, const std::string& entity, const std::string& from,
                        const std::string& to) {
    const Chart chart = flatten(model);
    return renameFault(model, chart, familyOf(model, chart, entity, from), to).empty();
}

void renameAttribute(Model& model, const std::string& entity, const std::string& from,
                     const std::string& to) {
    if (from == to)
        return;
    const Chart chart = flatten(model);
    const Family family = familyOf(model, chart, entity, from);
    if (const std::string fault = renameFault(model, chart, family, to); !fault.empty())
        throw Error(fault);
    const auto inFamily = [&](const std::string& name) { return family.contains(name); };
    for (Entity& each : model.entities)
        if (inFamily(each.name))
            followInEntity(each, from, to);
    for (Link& link : model.links) {
        if (inFamily(link.parent))
            follow(link.counter, from, to);
        if (inFamily(link.child)) {
            followInTemplate(link.id, from, to);
            followInTemplate(link.header, from, to);
        }
    }
    for (Pattern& pattern : model.patterns)
        if (std::ranges::any_of(entitiesOf(model, pattern), inFamily))
            followInPattern(pattern, from, to);
    for (Acceptance& acceptance : model.accepted)
        if (std::ranges::any_of(acceptance.entities, inFamily))
            follow(acceptance.attribute, from, to);
    for (std::size_t table = 0; table < model.tables.size(); ++table) {
        bool renamed = false;
        bool othersKeepIt = contains(model.tables[table].items.names(), from);
        for (const ChartEntry& entry : chart.entries) {
            const auto key = chart.tables[table].keyPosition(from);
            if (entry.table == table && !entry.isMarker() && inFamily(entry.name))
                renamed = true;
            if (entry.table == table && !entry.isMarker())
                othersKeepIt = othersKeepIt || (key && entry.keys[*key].isTemplated()) ||
                               (!inFamily(entry.name) && findNamed(entry.attributes, from));
        }
        if (renamed)
            followInTable(model.tables[table], othersKeepIt, from, to);
    }
}

} // namespace keyloom
