#include "core/formats/workbench.h"

#include "core/dynamo/json.h"
#include "core/formats/workbench_contents.h"
#include "core/formats/workbench_items.h"
#include "core/formats/workbench_patterns.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QDateTime>
#include <QLocale>
#include <fmt/core.h>

namespace keyloom {
namespace {

using namespace workbench;

Value objectOrEmpty(ValueView kept) {
    return kept.is(Type::Map) ? Value(kept) : Value::map();
}

/// With the fields in `order` first.
Value arranged(ValueView object, std::initializer_list<std::string_view> order) {
    Value result = Value::map();
    for (const std::string_view name : order)
        result.add(name, object[name]);
    for (const Field& field : object.fields())
        if (!contains(order, field.name))
            result.add(field.name, field.value);
    return result;
}

Value keyJson(const KeyAttribute& key, ValueView kept) {
    return objectOrEmpty(kept)
        .set("AttributeName", ValueView::string(key.name))
        .set("AttributeType", ValueView::string(tagOf(key.type)));
}

Value sideJson(const std::vector<KeyAttribute>& keys, ValueView kept) {
    if (kept.is(Type::List)) {
        Value list = Value::list();
        for (std::size_t i = 0; i < keys.size(); ++i)
            list.add(keyJson(keys[i], kept.element(i)));
        return list;
    }
    if (!keys.empty())
        return keyJson(keys[0], kept);
    // A blank key stays as it came; what is left of a removed one goes.
    return kept.count() == 0 || kept["AttributeName"] || kept["AttributeType"] ? Value(kept) : Value();
}

void writeKeys(const std::vector<KeyAttribute>& partition, const std::vector<KeyAttribute>& sort,
               Value& json) {
    Value sides = objectOrEmpty(json["KeyAttributes"]);
    sides.set("PartitionKey", sideJson(partition, sides["PartitionKey"]));
    sides.set("SortKey", sideJson(sort, sides["SortKey"]));
    json.set("KeyAttributes", arranged(sides, {"PartitionKey", "SortKey"}));
}

Value indexJson(const Index& index) {
    Value json = objectOrEmpty(index.workbench).set("IndexName", ValueView::string(index.name));
    writeKeys(index.partitionKey, index.sortKey, json);
    using Kind = Projection::Kind;
    const Kind kind = index.projection.kind;
    Value projection = objectOrEmpty(json["Projection"]);
    projection.set("ProjectionType", ValueView::string(kind == Kind::All        ? "ALL"
                                                       : kind == Kind::KeysOnly ? "KEYS_ONLY"
                                                                                : "INCLUDE"));
    if (kind == Kind::Include && !index.projection.attributes.empty())
        projection.set("NonKeyAttributes", Value::strings(index.projection.attributes));
    return arranged(json.set("Projection", projection), {"IndexName", "KeyAttributes", "Projection"});
}

/// Why Workbench can't hold the index, or empty. It can hold whatever it wrote itself.
std::string_view obstacleTo(const Index& index) {
    const ValueView kept = index.workbench["KeyAttributes"];
    if (index.local && !index.workbench)
        return "Workbench has no local indexes";
    if ((index.partitionKey.size() > 1 && !kept["PartitionKey"].is(Type::List)) ||
        (index.sortKey.size() > 1 && !kept["SortKey"].is(Type::List)))
        return "Workbench has no multi-attribute keys";
    return !index.local && index.partitionKey.empty() ? "it has no partition key" : "";
}

void writeIndexes(const Table& table, Value& json, std::vector<std::string>& warnings) {
    Value global = Value::list();
    Value local = Value::list();
    for (const Index& index : table.indexes) {
        if (const std::string_view obstacle = obstacleTo(index); !obstacle.empty())
            warnings.push_back(
                fmt::format("Left out: the index {} of {}, because {}.", index.name, table.name, obstacle));
        else
            (index.local ? local : global).add(indexJson(index));
    }
    if (!global.bytes().empty())
        json.set("GlobalSecondaryIndexes", global);
    if (!local.bytes().empty())
        json.set("LocalSecondaryIndexes", local);
}

/// What Workbench gives a new provisioned table.
Value defaultCapacity() {
    const Value scaling = parseJson(R"({"ScalableTargetRequest": {"MinCapacity": 1, "MaxCapacity": 10,
        "ServiceRole": "AWSServiceRoleForApplicationAutoScaling_DynamoDBTable"},
        "ScalingPolicyConfiguration": {"TargetValue": 70}})");
    const Value throughput = parseJson(R"({"ReadCapacityUnits": 5, "WriteCapacityUnits": 5})");
    return Value::map(
        {{"ProvisionedThroughput", throughput}, {"AutoScalingRead", scaling}, {"AutoScalingWrite", scaling}});
}

void writeSettings(const Table& table, Value& json, std::vector<std::string>& warnings) {
    const bool provisioned = table.billing == Billing::Provisioned;
    if (!table.workbench || provisioned != (json["BillingMode"] == ValueView::string("PROVISIONED"))) {
        json.set("BillingMode", ValueView::string(provisioned ? "PROVISIONED" : "PAY_PER_REQUEST"));
        json.set("ProvisionedCapacitySettings", provisioned ? defaultCapacity() : Value());
    }
    if (json["TimeToLiveAttribute"].is(Type::String))
        json.set("TimeToLiveAttribute", ValueView::string(table.ttlAttribute));
    else if (!table.ttlAttribute.empty())
        warnings.push_back(fmt::format("Left out: the time-to-live setting of {}.", table.name));
    if (!table.workbench)
        json.set("DataAccess", noDataAccess());
}

Value tablesJson(const Model& model, const ItemStore& store, std::vector<std::string>& warnings) {
    std::vector<std::string> facetNames;
    for (const Table& table : model.tables)
        for (const ValueView facet : table.workbench["TableFacets"].elements())
            facetNames.push_back(facet["FacetName"].text());
    Value tables = Value::list();
    for (std::size_t position = 0; position < model.tables.size(); ++position) {
        const Table& table = model.tables[position];
        Value json = objectOrEmpty(table.workbench).set(notesField, {});
        json.set("TableName", ValueView::string(table.name));
        writeKeys({table.partitionKey},
                  table.sortKey ? std::vector{*table.sortKey} : std::vector<KeyAttribute>(), json);
        writeIndexes(table, json, warnings);
        writeSettings(table, json, warnings);
        writeContents(table, store, position, json, facetNames, warnings);
        tables.add(
            arranged(json, {"TableName", "KeyAttributes", "NonKeyAttributes", "TableFacets",
                            "GlobalSecondaryIndexes", "TableData", "DataAccess", "SampleDataFormats"}));
    }
    return tables;
}

Value metadataJson(const Model& model) {
    Value metadata = objectOrEmpty(model.workbench["ModelMetadata"]);
    if (!model.workbench["ModelMetadata"].is(Type::Map)) {
        const Value now = Value::string(
            QLocale::c().toString(QDateTime::currentDateTime(), "MMM dd, yyyy, hh:mm AP").toStdString());
        const ValueView blank = ValueView::string("");
        metadata = Value::map(
            {{"Author", blank}, {"DateCreated", now}, {"DateLastModified", now}, {"Description", blank}});
    }
    if (!model.description.empty())
        metadata.set("Description", ValueView::string(model.description));
    // Workbench refuses a file without these two. Version 2.0 asks for nothing that an older file lacks.
    if (!metadata["AWSService"])
        metadata.add("AWSService", ValueView::string("Amazon DynamoDB"));
    if (!metadata["Version"])
        metadata.add("Version", ValueView::string(model.workbench ? "2.0" : "3.0"));
    return metadata;
}

Value withTablesRenamed(ValueView patterns, const Model& model) {
    Value renamed = Value::list();
    for (const ValueView pattern : patterns.elements()) {
        const auto table = std::ranges::find_if(model.tables, [&](const Table& each) {
            return pattern["TableName"] && each.workbench[notesField]["name"] == pattern["TableName"];
        });
        Value copy(pattern);
        renamed.add(table == model.tables.end() ? copy
                                                : copy.set("TableName", ValueView::string(table->name)));
    }
    return renamed;
}

} // namespace

Exported exportWorkbench(const Model& model) {
    Exported exported;
    const ItemStore store(model);
    for (const Problem& problem : store.chart().problems)
        exported.warnings.push_back(problem.message);
    Value json = objectOrEmpty(model.workbench);
    if (!model.name.empty() || !json["ModelName"])
        json.set("ModelName", ValueView::string(model.name.empty() ? model.tables[0].name : model.name));
    json.set("ModelMetadata", metadataJson(model));
    // A model always has a table, but a Workbench file need not.
    if (!json["DataModel"] || !model.entities.empty() || model.tables != Model().tables)
        json.set("DataModel", tablesJson(model, store, exported.warnings));
    if (json["AccessPatterns"].is(Type::List))
        json.set("AccessPatterns", withTablesRenamed(json["AccessPatterns"], model));
    if (const std::size_t leftOut = countPatternsBeyond(model, json["AccessPatterns"]); leftOut > 0)
        exported.warnings.push_back(
            fmt::format("Left out: {}. Workbench's file has no place for their meaning or their keys.",
                        counted(leftOut, "access pattern")));
    exported.text = toPrettyJson(arranged(json, {"ModelName", "ModelMetadata", "DataModel"})) + '\n';
    return exported;
}

} // namespace keyloom
