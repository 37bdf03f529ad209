#pragma once

#include "core/keys/chart.h"

// What strategies need to know of entities and attributes, and the names that they give to new parts.
namespace keyloom {

using Names = std::vector<std::string>;

/// These keep the order of `names`.
Names among(Names names, const Names& allowed);
Names without(Names names, const Names& dropped);
Names together(Names names, const Names& more);
/// Empty if there is none.
std::string firstOf(const Names& names);

/// An entity, not a marker, whose records have an identity.
bool isUsable(const ChartEntry& entry);
/// Whether it has all the attributes that identify `other`.
bool refersTo(const ChartEntry& entry, const ChartEntry& other);
/// Whether a record of `child` can name one of `parent` without taking the parent's id for its own.
bool canBeParent(const ChartEntry& parent, const ChartEntry& child);
/// Its table has a partition key and a sort key that are both strings, and not plain attributes.
bool hasOpenKeys(const Chart& chart, const ChartEntry& entry);
/// The child has no other parent on the table, and both have keys that a link can fill.
bool canSharePartition(const Model& model, const Chart& chart, const ChartEntry& parent,
                       const ChartEntry& child);
/// What identifies its parent on the table; empty for a root.
Names parentIdentity(const Model& model, const Chart& chart, const ChartEntry& entry);
/// What identifies the ancestor whose partition it is in, such as a tenant; empty for a root.
Names tenantIdentity(const Model& model, const Chart& chart, const ChartEntry& entry);

Names attributesWhere(const ChartEntry& entry, const std::function<bool(const Attribute&)>& test);
/// Stored, and neither its identity nor a counter.
Names copyableAttributes(const Model& model, const ChartEntry& entry);
/// It can share a key with other holes.
bool fitsInKey(const Attribute& attribute);
/// Every record has it, and at the end of a string key it can sort as its values do.
bool isOrderable(const Attribute& attribute);
bool isTime(const Attribute& attribute);

/// "Order item" gives "orderItem".
std::string camelCase(std::string_view name);
/// "getTicketsByOrgIdAndStatus".
std::string lookupName(std::string_view entity, const Names& attributes);

} // namespace keyloom
