#include "core/remote/tables.h"

#include "core/dynamo/number.h"
#include "core/dynamo/typed_json.h"
#include "core/remote/scan.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

using namespace std::chrono_literals;
using Kind = RemoteError::Kind;

/// A new table may not be found at first. These polls take about half a minute.
constexpr int pollsForNewTable = 16;

/// Whether the table and all its global indexes can be used and changed.
bool isActive(ValueView description) {
    for (const ValueView index : description["GlobalSecondaryIndexes"].elements())
        if (index["IndexStatus"] && index["IndexStatus"].bytes() != "ACTIVE")
            return false;
    return description["TableStatus"].bytes() == "ACTIVE";
}

} // namespace

Value tableRequest(std::string_view table) {
    return Value::map({{"TableName", ValueView::string(table)}});
}

Value itemRequest(std::string_view table, ValueView key) {
    return tableRequest(table).add("Key", toTypedItem(key)).add("ConsistentRead", ValueView::boolean(true));
}

ValueView globalIndexIn(ValueView table, std::string_view name) {
    for (const ValueView index : table["GlobalSecondaryIndexes"].elements())
        if (index["IndexName"].bytes() == name)
            return index;
    return {};
}

std::optional<Throughput> provisionOf(ValueView description) {
    const auto units = [&](const char* field) {
        const ValueView number = description["ProvisionedThroughput"][field];
        return number.is(Type::Number) ? static_cast<std::int64_t>(toDouble(number.bytes())) : 0;
    };
    if (description["BillingModeSummary"]["BillingMode"].bytes() == "PAY_PER_REQUEST" ||
        units("WriteCapacityUnits") < 1)
        return {};
    return Throughput{units("ReadCapacityUnits"), units("WriteCapacityUnits")};
}

Value requestForIndexes(Table table, const TableThroughput& planned, ValueView description) {
    const std::optional<Throughput> provision = provisionOf(description);
    table.billing = provision ? Billing::Provisioned : Billing::OnDemand;
    TableThroughput throughput;
    for (const Index& index : table.indexes) {
        Throughput units = planned.of(index);
        // A starved index throttles writes to its table.
        units.writeUnits = std::max(units.writeUnits, provision ? provision->writeUnits : 0);
        throughput.indexes.push_back({index.name, units});
    }
    return createTableRequest(table, throughput);
}

std::vector<std::string> listTables(Client& client) {
    std::vector<std::string> names;
    Value last;
    do {
        const Value page = client.call("ListTables", Value::map().add("ExclusiveStartTableName", last));
        for (const ValueView name : page["TableNames"].elements())
            names.push_back(name.text());
        last = Value(page["LastEvaluatedTableName"]);
    } while (last.is(Type::String));
    return names;
}

Value describeTable(Client& client, std::string_view table) {
    const Response response = client.attempt("DescribeTable", tableRequest(table));
    if (response.failedWith(Kind::NotFound))
        return {};
    Value description(response.json()["Table"]);
    if (!description.is(Type::Map))
        throw RemoteError(Kind::Other,
                          client.endpoint().url + " did not describe the table. Is it a DynamoDB endpoint?");
    return description;
}

RemoteError missingTable(Client& client, std::string_view table) {
    std::string hint;
    try {
        hint = didYouMean(table, listTables(client));
    } catch (const RemoteError&) {
        hint.clear(); // Many roles may use a table and not list the others.
    }
    return {Kind::NotFound, fmt::format("There is no table \"{}\" at {} in {}.{}", table,
                                        client.endpoint().url, client.endpoint().region, hint)};
}

Value describeExistingTable(Client& client, std::string_view table) {
    Value description = describeTable(client, table);
    if (!description)
        throw missingTable(client, table);
    return description;
}

bool createTable(Client& client, ValueView request) {
    const Response response = client.attempt("CreateTable", request);
    if (response.failedWith(Kind::InUse))
        return false;
    response.throwIfFailed();
    return true;
}

void createIndex(Client& client, ValueView request, std::string_view index) {
    const std::string_view table = request["TableName"].bytes();
    const ValueView wanted = globalIndexIn(request, index);
    Value definitions = Value::list();
    for (const ValueView key : wanted["KeySchema"].elements())
        for (const ValueView definition : request["AttributeDefinitions"].elements())
            if (definition["AttributeName"] == key["AttributeName"])
                definitions.add(definition);
    const Response response =
        client.attempt("UpdateTable", tableRequest(table)
                                          .add("AttributeDefinitions", definitions)
                                          .add("GlobalSecondaryIndexUpdates",
                                               Value::list({Value::map({{"Create", wanted}})})));
    // If the first answer was lost, the retry is refused because the index exists.
    if (response.error && !globalIndexIn(describeExistingTable(client, table), index))
        response.throwIfFailed();
}

Value waitUntilActive(Client& client, std::string_view table) {
    std::chrono::milliseconds delay = 50ms;
    for (int polls = 0;; ++polls) {
        Value description = describeTable(client, table);
        if (isActive(description))
            return description;
        if (!description && polls >= pollsForNewTable)
            throw missingTable(client, table);
        if (const std::string_view status = description["TableStatus"].bytes();
            description && status != "CREATING" && status != "UPDATING" && status != "ACTIVE")
            throw RemoteError(Kind::InUse, fmt::format("The table \"{}\" will not become active: it is {}.",
                                                       table, status));
        client.pause(delay);
        delay = std::min<std::chrono::milliseconds>(delay * 3 / 2, 5s);
    }
}

bool waitForIndex(Client& client, std::string_view table, std::string_view index, bool isWanted) {
    // A description can lag behind a change.
    for (std::chrono::milliseconds delay = 100ms;; delay *= 2) {
        if (static_cast<bool>(globalIndexIn(waitUntilActive(client, table), index)) == isWanted)
            return true;
        if (delay > 2s)
            return false;
        client.pause(delay);
    }
}

std::optional<std::string> describeTtl(Client& client, std::string_view table) {
    const Response response = client.attempt("DescribeTimeToLive", tableRequest(table));
    if (response.failedWith(Kind::Unsupported) || response.failedWith(Kind::Denied))
        return std::nullopt;
    const Value ttl(response.json()["TimeToLiveDescription"]);
    return ttl["TimeToLiveStatus"].bytes().starts_with("ENABL") ? ttl["AttributeName"].text() : "";
}

bool setTtl(Client& client, std::string_view table, std::string_view attribute, bool isOn) {
    const Value wanted =
        Value::map({{"Enabled", ValueView::boolean(isOn)}, {"AttributeName", ValueView::string(attribute)}});
    const Response response =
        client.attempt("UpdateTimeToLive", tableRequest(table).add("TimeToLiveSpecification", wanted));
    if (response.failedWith(Kind::Unsupported))
        return false;
    // As in createIndex, a retry is refused once the first attempt has worked.
    if (response.error && describeTtl(client, table) != (isOn ? attribute : ""))
        response.throwIfFailed();
    return true;
}

bool holdsItems(Client& client, std::string_view table) {
    bool found = false;
    scanInParallel(
        client,
        tableRequest(table).add("Limit", Value::integer(1)).add("ConsistentRead", ValueView::boolean(true)),
        scanStarts(1), [&](const ScanPosition& /*from*/, const Page& page) {
            found = page.count > 0;
            return !found;
        });
    return found;
}

} // namespace keyloom
