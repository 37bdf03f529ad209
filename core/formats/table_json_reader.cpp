#include "core/formats/table_json.h"

#include "core/dynamo/json_node.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <array>

namespace keyloom {
namespace {

/// What the reader carries over, and what only tells of a live table's state.
constexpr auto coveredFields = std::to_array<std::string_view>({"TableName",
                                                                "AttributeDefinitions",
                                                                "KeySchema",
                                                                "GlobalSecondaryIndexes",
                                                                "LocalSecondaryIndexes",
                                                                "BillingMode",
                                                                "BillingModeSummary",
                                                                "TimeToLiveSpecification",
                                                                "TimeToLiveDescription",
                                                                "IndexName",
                                                                "Projection",
                                                                "TableArn",
                                                                "TableId",
                                                                "TableStatus",
                                                                "TableSizeBytes",
                                                                "ItemCount",
                                                                "CreationDateTime",
                                                                "IndexArn",
                                                                "IndexStatus",
                                                                "IndexSizeBytes",
                                                                "Backfilling",
                                                                "LatestStreamArn",
                                                                "LatestStreamLabel"});

/// Templates write truth as a string too.
bool isFalse(ValueView value) {
    return toLower(value.bytes()) == "false";
}

/// Whether a setting says more than that it is empty or switched off.
bool isInUse(ValueView setting) {
    for (const Field& field : setting.fields())
        if (field.name.ends_with("Enabled") && isFalse(field.value))
            return false;
    return !setting.bytes().empty() && !isFalse(setting);
}

/// An on-demand table is described with a throughput of zero.
bool hasUnits(ValueView throughput) {
    const ValueView units = throughput["ReadCapacityUnits"];
    return units && units.bytes() != "0";
}

class TableReader {
public:
    TableReader(const JsonNode& node, std::vector<std::string>& warnings)
        : m_node(node), m_warnings(warnings) {}

    Table read() {
        m_node.as(Type::Map);
        m_table.name = m_node["TableName"].textOr(defaultTable().name);
        if (!m_node["TableName"].isGiven())
            m_warnings.push_back(fmt::format("A table has no TableName, so it is called {}.", m_table.name));
        readDefinitions();
        const Index primary = readKeys(m_node["KeySchema"]);
        if (primary.partitionKey.size() > 1 || primary.sortKey.size() > 1)
            m_node["KeySchema"].reject("one HASH key and at most one RANGE key");
        m_table.partitionKey = primary.partitionKey[0];
        if (!primary.sortKey.empty())
            m_table.sortKey = primary.sortKey[0];
        readBilling();
        readTimeToLive();
        noteSettings(m_node.value);
        readIndexes(m_node["GlobalSecondaryIndexes"], false);
        readIndexes(m_node["LocalSecondaryIndexes"], true);
        const std::vector<KeyAttribute> keys = keyAttributesOf(m_table);
        if (findNamed(keys, m_table.typeAttribute))
            m_table.typeAttribute.clear();
        warn(keys);
        return std::move(m_table);
    }

private:
    void readDefinitions() {
        if (!m_node["AttributeDefinitions"].isGiven())
            return;
        m_node["AttributeDefinitions"].forEachElement([&](const JsonNode& node) {
            node.as(Type::Map);
            const Type type = typeOfTag(node["AttributeType"].text());
            if (type != Type::String && type != Type::Number && type != Type::Binary)
                node["AttributeType"].reject(R"("S", "N" or "B")");
            m_defined.push_back({.name = node["AttributeName"].text(), .type = type});
        });
    }

    Index readKeys(const JsonNode& schema) {
        Index index;
        schema.forEachElement([&](const JsonNode& node) {
            node.as(Type::Map);
            const std::string name = node["AttributeName"].text();
            const std::string role = node["KeyType"].text();
            if (role != "HASH" && role != "RANGE")
                node["KeyType"].reject(R"("HASH" or "RANGE")");
            const KeyAttribute* defined = findNamed(m_defined, name);
            if (!defined)
                addOnce(m_undefined, name);
            (role == "HASH" ? index.partitionKey : index.sortKey)
                .push_back(defined ? *defined : KeyAttribute{.name = name});
        });
        if (index.partitionKey.empty())
            schema.reject(R"(a list with a key whose "KeyType" is "HASH")");
        return index;
    }

    Projection readProjection(const JsonNode& node, const std::string& index) {
        Projection projection;
        const std::string type = node["ProjectionType"].textOr("");
        const JsonNode names = node["NonKeyAttributes"];
        if (type == "INCLUDE" || (type.empty() && names.isGiven())) {
            projection.kind = Projection::Kind::Include;
            names.forEachElement([&](const JsonNode& name) { addOnce(projection.attributes, name.text()); });
            return projection;
        }
        if (type == "KEYS_ONLY")
            projection.kind = Projection::Kind::KeysOnly;
        else if (type.empty())
            m_warnings.push_back(
                fmt::format("{}: {} has no ProjectionType, so ALL was assumed.", m_table.name, index));
        else if (type != "ALL")
            node["ProjectionType"].reject(R"("ALL", "KEYS_ONLY" or "INCLUDE")");
        if (names.value.count() > 0)
            m_leftOut.push_back(fmt::format("NonKeyAttributes of {}, which projects {}", index, type));
        return projection;
    }

    void readIndexes(const JsonNode& list, bool local) {
        if (!list.isGiven())
            return;
        list.forEachElement([&](const JsonNode& node) {
            node.as(Type::Map);
            Index index = readKeys(node["KeySchema"]);
            index.name = node["IndexName"].text();
            index.local = local;
            index.projection = readProjection(node["Projection"], index.name);
            noteSettings(node.value);
            m_table.indexes.push_back(std::move(index));
        });
    }

    void readBilling() {
        const JsonNode mode = m_node["BillingMode"].isGiven() ? m_node["BillingMode"]
                                                              : m_node["BillingModeSummary"]["BillingMode"];
        const bool provisions = hasUnits(m_node.value["ProvisionedThroughput"]) ||
                                m_node["WriteProvisionedThroughputSettings"].isGiven();
        const std::string name = mode.textOr(provisions ? "PROVISIONED" : "PAY_PER_REQUEST");
        if (name == "PROVISIONED")
            m_table.billing = Billing::Provisioned;
        else if (name != "PAY_PER_REQUEST")
            mode.reject(R"("PAY_PER_REQUEST" or "PROVISIONED")");
    }

    void readTimeToLive() {
        for (const std::string_view field : {"TimeToLiveSpecification", "TimeToLiveDescription"}) {
            const JsonNode node = m_node[field];
            const std::string attribute = node["AttributeName"].textOr("");
            if (isInUse(node.value) && !node.value["TimeToLiveStatus"].bytes().starts_with("DISABL"))
                m_table.ttlAttribute = attribute.empty() ? m_table.ttlAttribute : attribute;
            else if (!attribute.empty())
                m_leftOut.push_back("the disabled time to live on " + attribute);
        }
    }

    void noteSettings(ValueView owner) {
        for (const Field& field : owner.fields())
            if (!contains(coveredFields, field.name) &&
                (field.name == "ProvisionedThroughput" ? hasUnits(field.value) : isInUse(field.value)))
                addOnce(m_leftOut, field.name);
    }

    void warn(const std::vector<KeyAttribute>& keys) {
        if (!m_undefined.empty())
            m_warnings.push_back(fmt::format("{}: AttributeDefinitions lacks {}, so type S was assumed.",
                                             m_table.name, listInWords(m_undefined)));
        for (const KeyAttribute& defined : m_defined)
            if (!findNamed(keys, defined.name))
                addOnce(m_leftOut, "the unused definition of " + defined.name);
        if (!m_leftOut.empty())
            m_warnings.push_back(
                fmt::format("{}: a model has no place for {}.", m_table.name, listInWords(m_leftOut)));
    }

    const JsonNode& m_node;
    std::vector<std::string>& m_warnings;
    Table m_table;
    std::vector<KeyAttribute> m_defined;
    std::vector<std::string> m_undefined;
    std::vector<std::string> m_leftOut;
};

/// The table inside a response, or the node itself.
JsonNode unwrapped(const JsonNode& node) {
    for (const std::string_view wrapper : {"Table", "TableDescription"})
        if (node.value[wrapper].is(Type::Map))
            return node[wrapper];
    return node;
}

} // namespace

Table tableFromJson(const JsonNode& node, std::vector<std::string>& warnings) {
    return TableReader(node, warnings).read();
}

Table tableFromJson(ValueView json, std::vector<std::string>& warnings) {
    return tableFromJson(JsonNode{json}, warnings);
}

bool isTableJson(ValueView json) {
    const ValueView table = unwrapped({json.is(Type::List) ? json.element(0) : json}).value;
    return table["KeySchema"] || table["AttributeDefinitions"];
}

std::vector<Table> tablesFromJson(ValueView json, std::vector<std::string>& warnings) {
    std::vector<Table> tables;
    const auto add = [&](const JsonNode& node) {
        tables.push_back(tableFromJson(unwrapped(node), warnings));
    };
    if (json.is(Type::List))
        JsonNode{json}.forEachElement(add);
    else
        add({json});
    return tables;
}

} // namespace keyloom
