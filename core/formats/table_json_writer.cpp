#include "core/formats/table_json.h"

#include "core/support/lists.h"

namespace keyloom {
namespace {

Value keySchema(const std::vector<KeyAttribute>& partitionKey, const std::vector<KeyAttribute>& sortKey) {
    Value schema = Value::list();
    const auto add = [&](const std::vector<KeyAttribute>& keys, std::string_view role) {
        for (const KeyAttribute& key : keys)
            schema.add(Value::map(
                {{"AttributeName", ValueView::string(key.name)}, {"KeyType", ValueView::string(role)}}));
    };
    add(partitionKey, "HASH");
    add(sortKey, "RANGE");
    return schema;
}

Value projectionJson(const Projection& projection) {
    if (projection.kind == Projection::Kind::Include)
        return Value::map({{"ProjectionType", ValueView::string("INCLUDE")},
                           {"NonKeyAttributes", Value::strings(projection.attributes)}});
    const bool isAll = projection.kind == Projection::Kind::All;
    return Value::map({{"ProjectionType", ValueView::string(isAll ? "ALL" : "KEYS_ONLY")}});
}

Value throughputJson(Throughput throughput) {
    return Value::map({{"ReadCapacityUnits", Value::integer(throughput.readUnits)},
                       {"WriteCapacityUnits", Value::integer(throughput.writeUnits)}});
}

} // namespace

Throughput TableThroughput::of(const Index& index) const {
    const auto* own = findNamed(indexes, index.name);
    return own ? own->content : table;
}

Value indexRequest(const Table& table, const Index& index, const TableThroughput& throughput) {
    const bool inherits = index.local && index.partitionKey.empty();
    Value request = Value::map({{"IndexName", ValueView::string(index.name)}});
    request.add("KeySchema",
                keySchema(inherits ? std::vector{table.partitionKey} : index.partitionKey, index.sortKey));
    request.add("Projection", projectionJson(index.projection));
    if (table.billing == Billing::Provisioned && !index.local)
        request.add("ProvisionedThroughput", throughputJson(throughput.of(index)));
    return request;
}

Value createTableRequest(const Table& table, const TableThroughput& throughput) {
    Value definitions = Value::list();
    for (const KeyAttribute& key : keyAttributesOf(table))
        definitions.add(Value::map({{"AttributeName", ValueView::string(key.name)},
                                    {"AttributeType", ValueView::string(tagOf(key.type))}}));
    Value request = Value::map({{"TableName", ValueView::string(table.name)}});
    request.add("AttributeDefinitions", definitions);
    request.add("KeySchema", keySchema({table.partitionKey}, table.sortKey ? std::vector{*table.sortKey}
                                                                           : std::vector<KeyAttribute>()));
    for (const bool local : {false, true}) {
        Value indexes = Value::list();
        for (const Index& index : table.indexes)
            if (index.local == local)
                indexes.add(indexRequest(table, index, throughput));
        if (indexes.count() > 0)
            request.add(local ? "LocalSecondaryIndexes" : "GlobalSecondaryIndexes", indexes);
    }
    const bool provisioned = table.billing == Billing::Provisioned;
    request.add("BillingMode", ValueView::string(provisioned ? "PROVISIONED" : "PAY_PER_REQUEST"));
    if (provisioned)
        request.add("ProvisionedThroughput", throughputJson(throughput.table));
    return request;
}

} // namespace keyloom
