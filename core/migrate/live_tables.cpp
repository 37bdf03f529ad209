#include "core/migrate/live_tables.h"

#include "core/dynamo/number.h"
#include "core/formats/table_json.h"
#include "core/remote/definitions.h"
#include "core/remote/tables.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::migrate {
namespace {

Table tableOf(ValueView description) {
    std::vector<std::string> unused;
    return tableFromJson(description, unused);
}

double numberIn(ValueView number) {
    return number.is(Type::Number) ? toDouble(number.bytes()) : 0;
}

Names alteredAttributes(const Versions& versions, std::size_t source) {
    Names names;
    for (const EntityChange& change : versions.entities)
        if (versions.oldEntry(change).table == source && !versions.isCopied(change))
            for (const Names& part : {versions.written(change), change.surplus})
                names.insert(names.end(), part.begin(), part.end());
    return names;
}

/// `from` and `to` are what the table may be between; they are the same for one that is not to change.
void compare(const Table& live, const Table& from, const Table& to, const Names& altered,
             std::vector<std::string>& notes) {
    Names faults;
    if (!haveSamePrimaryKey(live, from))
        faults.push_back(fmt::format("Its primary key is {}, not {}.", keysInWords(live), keysInWords(from)));
    for (const Index& index : live.indexes) {
        const Index* was = findNamed(from.indexes, index.name);
        const Index* now = findNamed(to.indexes, index.name);
        const auto isLike = [&](const Index* other) {
            return other && definitionOf(*other) == definitionOf(index);
        };
        if (isLike(was) || isLike(now))
            continue;
        if (was || now)
            faults.push_back(fmt::format("Its index {} is {}, but the model's is {}.", index.name,
                                         definitionOf(index), definitionOf(was ? *was : *now)));
        else if (sharesAny(namesOf(index.partitionKey), altered) ||
                 sharesAny(namesOf(index.sortKey), altered))
            faults.push_back(fmt::format(
                "Its index {} is in neither model, and the migration would change its keys.", index.name));
        else
            notes.push_back(fmt::format("The index {} of {} is in neither model, and is left alone.",
                                        index.name, live.name));
    }
    for (const Index& was : from.indexes)
        if (const Index* now = findNamed(to.indexes, was.name);
            now && definitionOf(*now) == definitionOf(was) && !findNamed(live.indexes, was.name))
            faults.push_back(fmt::format("It has no index {}.", was.name));
    if (!faults.empty())
        throw Error(fmt::format("The table \"{}\" is not as the models say, so nothing was changed. {}",
                                live.name, join(faults, " ")));
}

} // namespace

std::vector<std::string> checkLiveTables(Client& client, const Versions& versions) {
    std::vector<std::string> notes;
    const std::vector<Table>& older = versions.before.model.tables;
    for (std::size_t source = 0; source < older.size(); ++source) {
        const auto heir = std::ranges::find(versions.tables, std::optional(source), &TableChange::source);
        const bool isRead = std::ranges::any_of(versions.entities, [&](const EntityChange& change) {
            return versions.oldEntry(change).table == source;
        });
        if (heir == versions.tables.end() && !isRead)
            continue;
        const bool isKept = heir != versions.tables.end() && heir->isInPlace();
        compare(tableOf(describeExistingTable(client, older[source].name)), older[source],
                isKept ? *findNamed(versions.after.model.tables, heir->liveName) : older[source],
                alteredAttributes(versions, source), notes);
    }
    for (std::size_t table = 0; table < versions.tables.size(); ++table) {
        const Table& wanted = versions.after.model.tables[table];
        if (versions.tables[table].isInPlace())
            continue;
        if (const Value description = describeTable(client, versions.tables[table].liveName))
            compare(tableOf(description), wanted, wanted, {}, notes);
    }
    return notes;
}

std::string liveIndex(ValueView description, const std::string& index) {
    const Table table = tableOf(description);
    const Index* found = findNamed(table.indexes, index);
    return found ? definitionOf(*found) : "";
}

Rates safeRates(ValueView description) {
    const bool isProvisioned = provisionOf(description).has_value();
    constexpr double unlimited = std::numeric_limits<double>::max();
    Rates rates = isProvisioned ? Rates{unlimited, unlimited} : onDemandRates;
    const auto obey = [&](double& rate, ValueView holder, const char* provisioned, const char* most) {
        if (const double units = numberIn(isProvisioned ? holder["ProvisionedThroughput"][provisioned]
                                                        : holder["OnDemandThroughput"][most]);
            units > 0)
            rate = std::min(rate, units / 2);
    };
    obey(rates.readUnits, description, "ReadCapacityUnits", "MaxReadRequestUnits");
    obey(rates.writeUnits, description, "WriteCapacityUnits", "MaxWriteRequestUnits");
    for (const ValueView index : description["GlobalSecondaryIndexes"].elements())
        obey(rates.writeUnits, index, "WriteCapacityUnits", "MaxWriteRequestUnits");
    return rates;
}

void createLiveTable(Client& client, const Table& table, ValueView like) {
    createTable(client, createTableRequest(table, {provisionOf(like).value_or(Throughput())}));
    waitUntilActive(client, table.name);
}

std::string setLiveTtl(Client& client, const std::string& table, const std::string& attribute, bool isOn) {
    if (const std::string present = describeTtl(client, table).value_or(""); isOn && !present.empty())
        return present == attribute
                   ? ""
                   : fmt::format("The time to live of {} is on {}, and was left there.", table, present);
    waitUntilActive(client, table);
    try {
        return setTtl(client, table, attribute, isOn)
                   ? ""
                   : fmt::format("This endpoint can't change the time to live of {}.", table);
    } catch (const RemoteError& error) {
        if (error.kind() != RemoteError::Kind::Invalid)
            throw;
        return fmt::format(
            "DynamoDB allows one change of a time to live an hour, so run this again later. {}",
            error.what());
    }
}

bool addLiveIndex(Client& client, const Table& table, const std::string& index) {
    const Value description = waitUntilActive(client, table.name);
    const TableThroughput planned{provisionOf(description).value_or(Throughput())};
    if (!globalIndexIn(description, index))
        createIndex(client, requestForIndexes(table, planned, description), index);
    return waitForIndex(client, table.name, index, true);
}

bool dropLiveIndex(Client& client, const std::string& table, const std::string& index) {
    if (!globalIndexIn(waitUntilActive(client, table), index))
        return true;
    const Value update = Value::map({{"Delete", Value::map({{"IndexName", ValueView::string(index)}})}});
    const Response response = client.attempt(
        "UpdateTable", tableRequest(table).add("GlobalSecondaryIndexUpdates", Value::list({update})));
    // If the first answer was lost, the retry is refused because the index is going or gone.
    const bool isGone = waitForIndex(client, table, index, false);
    if (!isGone)
        response.throwIfFailed();
    return isGone;
}

} // namespace keyloom::migrate
