#include "tests/core/migrate/live_desk.h"

#include "core/dynamo/semantics.h"
#include "core/dynamo/typed_json.h"
#include "core/formats/table_json.h"
#include "core/keys/transform.h"
#include "core/remote/batch_put.h"
#include "core/remote/scan.h"
#include "core/remote/tables.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/programs.h"

namespace keyloom::testing {

LiveDesk::LiveDesk(TestServer::Kind kind)
    : m_server(kind), m_client(resolveEndpoint({endpoint()}), Task::unwatched(), {.mostInFlight = 8}) {}

std::string LiveDesk::scratch(const std::string& name) const {
    return m_folder.path().toStdString() + '/' + name;
}

void LiveDesk::create(const Desk& desk) {
    createTable(m_client, createTableRequest(desk.model().tables[0]));
    waitUntilActive(m_client, desk.table);
}

void LiveDesk::put(const std::string& table, const Items& items) {
    // They are asked for in order.
    auto next = items.begin();
    putItems(m_client, table, items.size(), [&](std::size_t /*position*/) { return next++->second; });
}

void LiveDesk::remove(const std::string& table, std::string_view partition, std::string_view sort) {
    const Value key = Value::map({{"PK", ValueView::string(partition)}, {"SK", ValueView::string(sort)}});
    m_client.call("DeleteItem", tableRequest(table).add("Key", toTypedItem(key)));
}

Items LiveDesk::read(const std::string& table) {
    Items items;
    scanInParallel(m_client, tableRequest(table), scanStarts(1),
                   [&](const ScanPosition& /*from*/, const Page& page) {
                       for (const ValueView item : page.items.elements())
                           items.emplace(keyOf(item), item);
                       return true;
                   });
    return items;
}

std::string LiveDesk::indexesOf(const std::string& table) {
    const Value description = describeExistingTable(m_client, table);
    std::vector<std::string> names;
    for (const ValueView index : description["GlobalSecondaryIndexes"].elements())
        names.push_back(index["IndexName"].text() + ' ' + index["Projection"]["ProjectionType"].text());
    return join(names, ", ");
}

std::vector<std::string> LiveDesk::arguments(const Desk& from, const Desk& to,
                                             const std::vector<std::string>& flags,
                                             const MockServer* through) const {
    std::vector<std::string> words{"migrate",
                                   scratch("old.json"),
                                   scratch("new.json"),
                                   "--checkpoint",
                                   scratch("checkpoint"),
                                   "--endpoint-url",
                                   through ? through->endpoint() : endpoint()};
    writeFile(words[1], from.text());
    writeFile(words[2], to.text());
    words.insert(words.end(), flags.begin(), flags.end());
    return words;
}

ProgramResult LiveDesk::migrate(const Desk& from, const Desk& to, const std::vector<std::string>& flags,
                                const MockServer* through) const {
    return runProgram(cliPath(), arguments(from, to, flags, through));
}

std::vector<Value> ticketRecords(std::size_t count) {
    const std::vector<std::string> states{"open", "held", "closed", "open"};
    std::vector<Value> records;
    for (std::size_t id = 0; id < count; ++id) {
        records.push_back(parseJson(fmt::format(
            R"({{"org": "org{}", "id": "{}", "status": "{}", "opened": "2026-03-01T00:00:{:02}Z", "price": 1.000000000000000000{}1}})",
            id % 97, id, states[id % states.size()], id % 60, id)));
        if (id % 7 != 0)
            records.back().add("agent", ValueView::string(fmt::format("agent é{}", id % 11)));
    }
    return records;
}

Items itemsOf(const Desk& desk, const std::vector<Value>& tickets) {
    const Chart chart = flatten(desk.model());
    const Value org = Transformer(chart, chart.entries[0]).transformOne(parseJson(R"({"org": "org0"})")).item;
    Items items{{keyOf(org), org}};
    const Transformer transformer(chart, chart.entries[1]);
    for (const Value& ticket : tickets)
        if (const Value item = transformer.transformOne(ticket).item)
            items.emplace(keyOf(item), item);
    return items;
}

Items justThe(std::string_view json) {
    const Value item = parseJson(json);
    return {{keyOf(item), item}};
}

std::string keyOf(ValueView item) {
    return item["PK"].text() + ' ' + item["SK"].text();
}

std::string differenceBetween(const Items& found, const Items& expected) {
    for (const auto& [key, item] : expected)
        if (!found.contains(key) || !equalValues(found.at(key), item))
            return fmt::format("{} for {}", found.contains(key) ? toJson(found.at(key)) : "nothing",
                               toJson(item));
    for (const auto& [key, item] : found)
        if (!expected.contains(key))
            return "also " + toJson(item);
    return {};
}

} // namespace keyloom::testing
