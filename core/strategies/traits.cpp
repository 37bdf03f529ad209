#include "core/strategies/traits.h"

#include "core/edit/entity_edits.h"
#include "core/edit/naming.h"
#include "core/keys/attribute_values.h"

namespace keyloom {

Names among(Names names, const Names& allowed) {
    std::erase_if(names, [&](const std::string& name) { return !contains(allowed, name); });
    return names;
}

Names without(Names names, const Names& dropped) {
    std::erase_if(names, [&](const std::string& name) { return contains(dropped, name); });
    return names;
}

Names together(Names names, const Names& more) {
    for (const std::string& name : more)
        addOnce(names, name);
    return names;
}

std::string firstOf(const Names& names) {
    return names.empty() ? "" : names[0];
}

bool isUsable(const ChartEntry& entry) {
    return !entry.isMarker() && entry.fault.empty() && !entry.identity.empty();
}

bool refersTo(const ChartEntry& entry, const ChartEntry& other) {
    return std::ranges::all_of(other.identity,
                               [&](const std::string& name) { return findNamed(entry.attributes, name); });
}

bool canBeParent(const ChartEntry& parent, const ChartEntry& child) {
    const auto isParents = [&](const std::string& name) { return contains(parent.identity, name); };
    // A name as bare as "id" means a different thing in each entity.
    const std::string& own = child.identity.back();
    return !std::ranges::all_of(child.identity, isParents) && !(isParents(own) && toLower(own) == "id");
}

bool hasOpenKeys(const Chart& chart, const ChartEntry& entry) {
    const TableLayout& table = chart.tableOf(entry);
    const auto isOpen = [&](std::size_t key) {
        return table.keys[key].type == Type::String && entry.keys[key].isTemplated();
    };
    return !table.primary().sortKey.empty() && isOpen(table.primary().partitionKey[0]) &&
           isOpen(table.primary().sortKey[0]);
}

bool canSharePartition(const Model& model, const Chart& chart, const ChartEntry& parent,
                       const ChartEntry& child) {
    if (!hasOpenKeys(chart, parent) || !hasOpenKeys(chart, child))
        return false;
    const Link* above = parentLink(model, child.name);
    return !above || above->parent == parent.name;
}

Names parentIdentity(const Model& model, const Chart& chart, const ChartEntry& entry) {
    const Link* link = parentLink(model, entry.name);
    const ChartEntry* parent = link ? findNamed(chart.entries, link->parent) : nullptr;
    return parent ? parent->identity : Names();
}

Names tenantIdentity(const Model& model, const Chart& chart, const ChartEntry& entry) {
    const TableLayout& table = chart.tableOf(entry);
    return among(parentIdentity(model, chart, entry), entry.keys[table.primary().partitionKey[0]].inputs());
}

Names attributesWhere(const ChartEntry& entry, const std::function<bool(const Attribute&)>& test) {
    Names names;
    for (const Attribute& attribute : entry.attributes)
        if (test(attribute))
            names.push_back(attribute.name);
    return names;
}

Names copyableAttributes(const Model& model, const ChartEntry& entry) {
    Names kept = entry.identity;
    for (const Link& link : model.links)
        if (link.parent == entry.name)
            kept.push_back(link.counter);
    return without(attributesWhere(entry, [](const Attribute& each) { return each.stored; }), kept);
}

bool fitsInKey(const Attribute& attribute) {
    const Type type = storedType(attribute.type);
    return !attribute.freeText && (type == Type::String || attribute.type == AttributeType::Integer ||
                                   attribute.type == AttributeType::Timestamp || type == Type::Bool);
}

bool isOrderable(const Attribute& attribute) {
    if (attribute.type == AttributeType::Integer)
        return !attribute.optional && attribute.min && !attribute.min.bytes().starts_with('-') &&
               attribute.max;
    return !attribute.optional && (storedType(attribute.type) == Type::String || isTime(attribute));
}

bool isTime(const Attribute& attribute) {
    return attribute.type == AttributeType::Timestamp || attribute.type == AttributeType::Date;
}

std::string camelCase(std::string_view name) {
    const std::string id = Template::parse(conventionalId(name)).attributes()[0];
    return id.substr(0, id.size() - std::string_view("Id").size());
}

std::string lookupName(std::string_view entity, const Names& attributes) {
    return conventionalLinkName(join(attributes, " and "), entity);
}

} // namespace keyloom
