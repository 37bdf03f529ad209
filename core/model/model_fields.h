#pragma once

#include "core/model/model.h"

// The file format's names, stated once for the reader, the writer and the window.
namespace keyloom {

/// An enumeration's spellings, by value. An empty one has no spelling.
inline std::vector<std::string> spellings(AttributeType /*tag*/) {
    return {"string", "integer", "number", "boolean", "binary",    "date",      "timestamp", "uuid",
            "ulid",   "ksuid",   "list",   "map",     "stringSet", "numberSet", "binarySet", "any"};
}
inline std::vector<std::string> spellings(TimeFormat /*tag*/) {
    return {"", "seconds", "zoneless", "epochSeconds", "epochMillis"};
}
inline std::vector<std::string> spellings(Generator /*tag*/) {
    return {"", "now", "nowSeconds", "nowMillis", "uuid", "ulid", "ksuid"};
}
inline std::vector<std::string> spellings(Layout /*tag*/) {
    return {"nested", "flat", "own"};
}
inline std::vector<std::string> spellings(Billing /*tag*/) {
    return {"onDemand", "provisioned"};
}
inline std::vector<std::string> spellings(Range /*tag*/) {
    return {"", "", "from", "after", "to", "before", "prefix"};
}
inline std::vector<std::string> spellings(Type /*tag*/) {
    return {"", "", "", "N", "S", "B"};
}

template <class Enum>
std::string spellingOf(Enum value) {
    return spellings(value)[static_cast<std::size_t>(value)];
}

enum class Presence {
    Optional, ///< Left out when it has its default.
    Required,
    Always,  ///< Optional, but written even when it has its default.
    Nullable ///< Text, for which null means empty.
};

/// Calls `field(name, member pointer[, presence])` for each field of the part, in the file's order.
template <class Visit>
void describe(const KeyAttribute& /*tag*/, Visit&& field) {
    field("name", &KeyAttribute::name, Presence::Required);
    field("type", &KeyAttribute::type);
}

template <class Visit>
void describe(const Index& /*tag*/, Visit&& field) {
    field("name", &Index::name, Presence::Required);
    field("local", &Index::local);
    field("partitionKey", &Index::partitionKey);
    field("sortKey", &Index::sortKey);
    field("projection", &Index::projection);
    field("workbench", &Index::workbench);
}

template <class Visit>
void describe(const Table& /*tag*/, Visit&& field) {
    field("name", &Table::name, Presence::Required);
    field("partitionKey", &Table::partitionKey, Presence::Required);
    field("sortKey", &Table::sortKey);
    field("typeAttribute", &Table::typeAttribute, Presence::Nullable);
    field("ttlAttribute", &Table::ttlAttribute);
    field("billing", &Table::billing);
    field("indexes", &Table::indexes);
    field("items", &Table::items);
    field("workbench", &Table::workbench);
}

template <class Visit>
void describe(const Attribute& /*tag*/, Visit&& field) {
    field("type", &Attribute::type, Presence::Always);
    field("optional", &Attribute::optional);
    field("presentWith", &Attribute::presentWith);
    field("values", &Attribute::values);
    field("min", &Attribute::min);
    field("max", &Attribute::max);
    field("maxLength", &Attribute::maxLength);
    field("distinct", &Attribute::distinct);
    field("hottestShare", &Attribute::hottestShare);
    field("format", &Attribute::format);
    field("freeText", &Attribute::freeText);
    field("ignoreCase", &Attribute::ignoreCase);
    field("stored", &Attribute::stored);
    field("template", &Attribute::computed);
    field("default", &Attribute::defaultValue);
    field("generate", &Attribute::generate);
    field("mutable", &Attribute::isMutable);
    field("unique", &Attribute::unique);
}

template <class Visit>
void describe(const PinCase& /*tag*/, Visit&& field) {
    field("when", &PinCase::when);
    field("template", &PinCase::text, Presence::Required);
}

template <class Visit>
void describe(const Entity& /*tag*/, Visit&& field) {
    field("name", &Entity::name, Presence::Required);
    field("table", &Entity::table);
    field("id", &Entity::id);
    field("prefix", &Entity::prefix);
    field("typeValue", &Entity::typeValue);
    field("namespace", &Entity::keyNamespace);
    field("copyOf", &Entity::copyOf);
    field("copies", &Entity::copies);
    field("count", &Entity::count);
    field("itemBytes", &Entity::itemBytes);
    field("attributes", &Entity::attributes);
    field("keys", &Entity::keys);
    field("when", &Entity::when);
}

template <class Visit>
void describe(const Link& /*tag*/, Visit&& field) {
    field("name", &Link::name, Presence::Required);
    field("parent", &Link::parent, Presence::Required);
    field("child", &Link::child, Presence::Required);
    field("index", &Link::index);
    field("layout", &Link::layout);
    field("fanOut", &Link::fanOut);
    field("counter", &Link::counter);
    field("prefix", &Link::prefix);
    field("id", &Link::id);
    field("header", &Link::header);
}

template <class Visit>
void describe(const Pattern& /*tag*/, Visit&& field) {
    field("name", &Pattern::name, Presence::Required);
    field("returns", &Pattern::returns);
    field("put", &Pattern::put);
    field("update", &Pattern::update);
    field("delete", &Pattern::remove);
    field("given", &Pattern::given);
    field("where", &Pattern::where);
    field("orderBy", &Pattern::orderBy);
    field("descending", &Pattern::descending);
    field("range", &Pattern::range);
    field("with", &Pattern::with);
    field("then", &Pattern::then);
    field("select", &Pattern::select);
    field("limit", &Pattern::limit);
    field("consistent", &Pattern::consistent);
    field("scan", &Pattern::scan);
    field("index", &Pattern::index);
    field("keyCondition", &Pattern::keyCondition);
    field("filter", &Pattern::filter);
    field("sets", &Pattern::sets);
    field("adds", &Pattern::adds);
    field("condition", &Pattern::condition);
    field("times", &Pattern::times);
    field("transaction", &Pattern::transaction);
    field("example", &Pattern::example);
    field("perMonth", &Pattern::perMonth);
    field("peakPerSecond", &Pattern::peakPerSecond);
    field("results", &Pattern::results);
}

template <class Visit>
void describe(const KeyStyle& /*tag*/, Visit&& field) {
    field("delimiter", &KeyStyle::delimiter);
    field("prefixes", &KeyStyle::prefixes);
}

template <class Visit>
void describe(const Acceptance& /*tag*/, Visit&& field) {
    field("rule", &Acceptance::rule, Presence::Required);
    field("pattern", &Acceptance::pattern);
    field("entities", &Acceptance::entities);
    field("table", &Acceptance::table);
    field("index", &Acceptance::index);
    field("attribute", &Acceptance::attribute);
    field("reason", &Acceptance::reason, Presence::Required);
}

/// Without `keyloom` and `samples`, which belong to no one member.
template <class Visit>
void describe(const Model& /*tag*/, Visit&& field) {
    field("name", &Model::name);
    field("keyStyle", &Model::keyStyle);
    field("tables", &Model::tables);
    field("entities", &Model::entities);
    field("links", &Model::links);
    field("patterns", &Model::patterns);
    field("accepted", &Model::accepted);
    field("workbench", &Model::workbench);
}

} // namespace keyloom
