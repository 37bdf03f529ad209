#pragma once

#include "core/dynamo/json.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

namespace keyloom::testing {

constexpr const char* firstIndex = R"({"name": "GSI1", "partitionKey": "GSI1PK", "sortKey": "GSI1SK"})";
constexpr const char* secondIndex = R"({"name": "GSI2", "partitionKey": "GSI2PK", "sortKey": "GSI2SK"})";

/// A small design, of which each test changes a part. A ticket's id is only in its sort key.
struct Desk {
    std::string table = "Desk";
    std::string tableFields;
    std::string indexes = firstIndex;
    std::string ticket = "Ticket";
    std::string attributes;
    std::string keys = R"("GSI1PK": "Status#{org}#{status}", "GSI1SK": "{opened}")";
    std::string ticketFields;
    std::string linkFields;
    std::string patterns = R"({"name": "byStatus", "returns": ["Ticket"], "given": ["org", "status"]})";

    std::string fields() const {
        const auto more = [](const std::string& text) { return text.empty() ? "" : ", " + text; };
        return fmt::format(
            R"("tables": [{{"name": "{}", "partitionKey": "PK", "sortKey": "SK", "indexes": [{}]{}}}],
            "entities": [{{"name": "Org", "id": "{{org}}", "count": 1000}},
                {{"name": "{}", "id": "{{id}}", "count": 1000000, "itemBytes": 1500, "keys": {{{}}}, "attributes": {{
                    "id": {{"stored": false}}, "status": "string", "opened": "timestamp",
                    "agent": {{"optional": true}}{}}}{}}}],
            "links": [{{"name": "tickets", "parent": "Org", "child": "{}"{}}}], "patterns": [{}])",
            table, indexes, more(tableFields), ticket, keys, more(attributes), more(ticketFields), ticket,
            more(linkFields), patterns);
    }
    std::string text() const { return R"({"keyloom": 1, )" + fields() + '}'; }
    Model model() const { return modelOf(fields()); }

    /// With a second index, of the open tickets by agent.
    static Desk withAgents() {
        Desk desk;
        desk.indexes += std::string(", ") + secondIndex;
        desk.keys += R"(, "GSI2PK": "Agent#{agent}", "GSI2SK": "{status}#{id}")";
        desk.ticketFields = R"("when": {"GSI2": "status <> 'closed'"})";
        desk.patterns +=
            R"(, {"name": "byAgent", "returns": ["Ticket"], "given": ["agent"], "where": "status <> 'closed'"})";
        return desk;
    }

    /// With that second index alone.
    static Desk movedToSecondIndex() {
        Desk desk = withAgents();
        desk.indexes = secondIndex;
        desk.keys = R"("GSI2PK": "Agent#{agent}", "GSI2SK": "{id}")";
        return desk;
    }
};

} // namespace keyloom::testing
