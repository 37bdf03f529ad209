#pragma once

#include "core/formats/table_json.h"
#include "core/remote/client.h"

// The calls that describe and change tables. None of them deletes anything.
namespace keyloom {

/// A request that names the table.
Value tableRequest(std::string_view table);

/// A consistent GetItem.
Value itemRequest(std::string_view table, ValueView key);

/// Of a CreateTable request or a description; absent if it has none of that name.
ValueView globalIndexIn(ValueView table, std::string_view name);

/// Of a described table; none if it is billed on demand.
std::optional<Throughput> provisionOf(ValueView description);
/// The CreateTable request from which to add indexes to the described table, with that table's billing.
Value requestForIndexes(Table table, const TableThroughput& planned, ValueView description);

std::vector<std::string> listTables(Client& client);
/// DescribeTable's `Table`; absent if there is no such table.
Value describeTable(Client& client, std::string_view table);
/// Says where the table was sought, and the nearest name that is there.
RemoteError missingTable(Client& client, std::string_view table);
/// Throws `missingTable`.
Value describeExistingTable(Client& client, std::string_view table);

/// `request` is CreateTable's. False if the table was there already, which a retry can also cause.
bool createTable(Client& client, ValueView request);
/// Starts one global index of a CreateTable request on the table that the request names, unless it is there.
void createIndex(Client& client, ValueView request, std::string_view index);

/// Returns the description. Filling an index can take hours, so only cancelling ends the wait early.
Value waitUntilActive(Client& client, std::string_view table);
/// Waits until the table is active with the global index, or without it. False if it stays as it was.
bool waitForIndex(Client& client, std::string_view table, std::string_view index, bool isWanted);

/// The attribute that expires items: empty for none, and absent if the server will not say.
std::optional<std::string> describeTtl(Client& client, std::string_view table);
/// Turns expiry by the attribute on or off. False if the server has no such call.
bool setTtl(Client& client, std::string_view table, std::string_view attribute, bool isOn);

/// By reading, since the ItemCount of a description is hours old.
bool holdsItems(Client& client, std::string_view table);

} // namespace keyloom
