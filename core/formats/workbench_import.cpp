#include "core/formats/workbench.h"

#include "core/dynamo/json_node.h"
#include "core/formats/usual_names.h"
#include "core/formats/workbench_items.h"
#include "core/formats/workbench_patterns.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <unordered_set>

namespace keyloom {
namespace {

using namespace workbench;

bool hasMembers(ValueView container) {
    return isContainer(container.type()) && !container.bytes().empty();
}

/// Leaves in `rest` what is left of one of its objects, if anything is.
void keepRest(Value& rest, std::string_view name, const Value& inner) {
    rest.set(name, hasMembers(inner) ? inner : Value());
}

KeyAttribute readKey(const JsonNode& node) {
    node.as(Type::Map);
    KeyAttribute key{.name = node["AttributeName"].text(),
                     .type = typeOfTag(node["AttributeType"].textOr("S"))};
    if (key.type != Type::String && key.type != Type::Number && key.type != Type::Binary)
        node["AttributeType"].reject(R"("S", "N" or "B")");
    return key;
}

/// Takes one side of a key out of `rest`. A list stays there, as a sign that Workbench wrote one.
std::vector<KeyAttribute> takeKeys(const JsonNode& owner, std::string_view side, Value& rest) {
    owner["KeyAttributes"].as(Type::Map);
    const JsonNode node = owner["KeyAttributes"][side];
    std::vector<KeyAttribute> keys;
    if (node.value.is(Type::List)) {
        node.forEachElement([&](const JsonNode& each) { keys.push_back(readKey(each)); });
    } else if (node.isGiven() && (!node.value.is(Type::Map) || !node["AttributeName"].textOr("").empty())) {
        keys.push_back(readKey(node));
        Value sides(rest["KeyAttributes"]);
        keepRest(sides, side, Value(node.value).set("AttributeName", {}).set("AttributeType", {}));
        keepRest(rest, "KeyAttributes", sides);
    }
    return keys;
}

Projection takeProjection(const JsonNode& node, Value& rest) {
    Projection projection;
    if (!node.isGiven())
        return projection;
    Value others = Value(node.as(Type::Map)).set("ProjectionType", {});
    const std::string type = node["ProjectionType"].textOr("ALL");
    if (type == "KEYS_ONLY")
        projection.kind = Projection::Kind::KeysOnly;
    else if (type == "INCLUDE")
        projection.kind = Projection::Kind::Include;
    else if (type != "ALL")
        node["ProjectionType"].reject(R"("ALL", "KEYS_ONLY" or "INCLUDE")");
    if (type == "INCLUDE" && hasMembers(others["NonKeyAttributes"])) {
        node["NonKeyAttributes"].forEachElement(
            [&](const JsonNode& name) { projection.attributes.push_back(name.text()); });
        others.set("NonKeyAttributes", {});
    }
    keepRest(rest, "Projection", others);
    return projection;
}

Index readIndex(const JsonNode& node, bool local) {
    Value rest = Value(node.as(Type::Map)).set("IndexName", {});
    Index index{.name = node["IndexName"].text(), .local = local};
    index.partitionKey = takeKeys(node, "PartitionKey", rest);
    index.sortKey = takeKeys(node, "SortKey", rest);
    index.projection = takeProjection(node["Projection"], rest);
    // A local index is exported only if it came from Workbench, which an empty object records.
    if (local || hasMembers(rest))
        index.workbench = std::move(rest);
    return index;
}

/// What the export needs to tell the user's edits from the file's own quirks.
Value notesOn(const Table& table, ValueView declarations) {
    std::unordered_set<std::string_view> declared;
    for (const ValueView declaration : declarations.elements())
        declared.insert(declaration["AttributeName"].bytes());
    Value notes = Value::map({{"name", ValueView::string(table.name)}});
    notes.add("partitionKey", ValueView::string(table.partitionKey.name));
    if (table.sortKey)
        notes.add("sortKey", ValueView::string(table.sortKey->name));
    std::vector<std::string> names = table.items.names();
    Value keys = Value::map();
    for (const KeyAttribute& key : keyAttributesOf(table)) {
        keys.add(key.name, ValueView::string(tagOf(key.type)));
        addOnce(names, key.name);
    }
    std::erase_if(names, [&](const std::string& name) {
        return declared.contains(name) || name == table.partitionKey.name ||
               (table.sortKey && name == table.sortKey->name);
    });
    notes.add("keys", keys);
    keepRest(notes, "undeclared", Value::strings(names));
    return notes;
}

class TableReader {
public:
    TableReader(const JsonNode& node, std::vector<std::string>& warnings)
        : m_node(node), m_rest(node.as(Type::Map)), m_warnings(warnings) {}

    Table read() {
        m_table.name = m_node["TableName"].text();
        m_rest.set("TableName", {});
        readKeys();
        readIndexes("GlobalSecondaryIndexes", false);
        readIndexes("LocalSecondaryIndexes", true);
        readItems();
        if (m_rest["BillingMode"] == ValueView::string("PROVISIONED"))
            m_table.billing = Billing::Provisioned;
        if (m_rest["TimeToLiveAttribute"].is(Type::String))
            m_table.ttlAttribute = m_rest["TimeToLiveAttribute"].text();
        m_table.typeAttribute = typeAttributeOf(m_table);
        if (m_node["NonKeyAttributes"].isGiven())
            m_node["NonKeyAttributes"].as(Type::List);
        m_table.workbench = m_rest.set(notesField, notesOn(m_table, m_node.value["NonKeyAttributes"]));
        return std::move(m_table);
    }

private:
    void readKeys() {
        const std::vector<KeyAttribute> partition = takeKeys(m_node, "PartitionKey", m_rest);
        const std::vector<KeyAttribute> sort = takeKeys(m_node, "SortKey", m_rest);
        if (partition.size() != 1 || sort.size() > 1)
            m_node["KeyAttributes"][partition.size() != 1 ? "PartitionKey" : "SortKey"].reject(
                R"(one key, such as {"AttributeName": "PK", "AttributeType": "S"})");
        m_table.partitionKey = partition[0];
        if (!sort.empty())
            m_table.sortKey = sort[0];
    }

    void readIndexes(std::string_view name, bool local) {
        if (!m_node[name].isGiven() || !hasMembers(m_node[name].as(Type::List)))
            return;
        m_node[name].forEachElement(
            [&](const JsonNode& each) { m_table.indexes.push_back(readIndex(each, local)); });
        m_rest.set(name, {});
    }

    void readItems() {
        const JsonNode facets = m_node["TableFacets"];
        Value facetsLeft = Value::list();
        // A table's own copy of a facet's item is a repeat, so the facets' items are noted first.
        for (const ValueView facet : facets.value.elements())
            for (const ValueView item : facet["TableData"].elements())
                if (!primaryKeyOf(m_table, item).empty())
                    m_inFacets.insert(item.bytes());
        takeItems(m_node, m_rest, false);
        if (facets.isGiven()) {
            facets.forEachElement([&](const JsonNode& facet) {
                Value rest(facet.as(Type::Map));
                takeItems(facet, rest, true);
                facetsLeft.add(rest);
            });
            m_rest.set("TableFacets", facetsLeft);
        }
        m_table.items = m_items.finish();
        if (m_repeats > 0)
            m_warnings.push_back(fmt::format("{} lists {} in more than one place. Each is now listed once, "
                                             "as Workbench requires.",
                                             m_table.name, counted(m_repeats, "item")));
    }

    void takeItems(const JsonNode& owner, Value& rest, bool isFacet) {
        if (!owner["TableData"].isGiven())
            return;
        const bool hasFacets = hasMembers(m_node.value["TableFacets"]);
        Value fingerprints = Value::list();
        owner["TableData"].forEachElement([&](const JsonNode& node) {
            const ValueView item = node.as(Type::Map);
            if (m_inFacets.contains(item.bytes()) && (!isFacet || !m_taken.insert(item.bytes()).second)) {
                ++m_repeats;
                return;
            }
            m_items.add(item);
            if (hasFacets)
                fingerprints.add(ValueView::string(fingerprintOf(m_table, item)));
        });
        rest.set("TableData", fingerprints);
    }

    const JsonNode& m_node;
    Value m_rest;
    std::vector<std::string>& m_warnings;
    Table m_table;
    RecordSetBuilder m_items;
    std::unordered_set<std::string_view> m_inFacets;
    std::unordered_set<std::string_view> m_taken;
    std::size_t m_repeats = 0;
};

void warnOfUnusedParts(ValueView json, const std::vector<std::string>& patterns,
                       std::vector<std::string>& warnings) {
    std::size_t facets = 0;
    bool hasSchema = hasMembers(json["ModelSchema"]);
    for (const ValueView table : json["DataModel"].elements()) {
        facets += table["TableFacets"].count();
        hasSchema = hasSchema || hasMembers(table["ModelSchema"]);
    }
    std::vector<std::string> parts;
    if (facets > 0)
        parts.push_back(counted(facets, "facet") + " (their items are in the table)");
    if (!patterns.empty())
        parts.push_back(
            fmt::format("{} ({})", counted(patterns.size(), "access pattern"), join(patterns, ", ")));
    if (hasSchema)
        parts.emplace_back("the ModelSchema");
    if (!parts.empty())
        warnings.push_back("Kept for export to Workbench, but not used in the design: " + listInWords(parts) +
                           '.');
}

} // namespace

bool isWorkbench(ValueView json) {
    return json["DataModel"] || json["ModelName"];
}

LoadedModel importWorkbench(ValueView json) {
    const JsonNode root{json};
    LoadedModel loaded;
    Model& model = loaded.model;
    Value rest(root.as(Type::Map));
    model.name = root["ModelName"].textOr("");
    if (!model.name.empty())
        rest.set("ModelName", {});
    if (const JsonNode metadata = root["ModelMetadata"];
        metadata.isGiven() && metadata.as(Type::Map)["Description"].is(Type::String)) {
        model.description = metadata["Description"].text();
        rest.set("ModelMetadata", Value(metadata.value).set("Description", ValueView::string("")));
    }
    std::vector<Table> tables;
    root["DataModel"].forEachElement(
        [&](const JsonNode& table) { tables.push_back(TableReader(table, loaded.warnings).read()); });
    if (!tables.empty()) {
        model.tables = std::move(tables);
        rest.set("DataModel", {});
    }
    model.workbench = std::move(rest);
    warnOfUnusedParts(json, addAccessPatterns(model, json["AccessPatterns"], loaded.warnings),
                      loaded.warnings);
    return loaded;
}

} // namespace keyloom
