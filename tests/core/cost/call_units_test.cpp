#include "core/cost/bill.h"
#include "core/dynamo/json.h"
#include "core/dynamo/number.h"
#include "core/model/model_json.h"
#include "core/support/files.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// The fields of a pattern, and the units that one call takes. The comment beside each works them out.
struct Worked {
    std::string pattern;
    double readUnits = 0;
    double writeUnits = 0;
};

/// 1,000 orgs of 50 users of 40 tickets. Tickets lie among the users, and a quarter of them are open.
constexpr std::string_view desk = R"x(
"tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [
  {"name": "Open", "partitionKey": "OpenPK", "sortKey": "OpenSK"},
  {"name": "ByTime", "local": true, "sortKey": "at", "projection": "KEYS_ONLY"},
  {"name": "Feed", "partitionKey": "FeedPK", "sortKey": "FeedSK", "projection": ["subject"]}]}],
"entities": [
  {"name": "Org", "id": "{orgId}", "count": 1000, "itemBytes": 5000},
  {"name": "User", "id": "{userId}", "itemBytes": 1024, "attributes": {"role": {"values": ["a", "b", "c", "d", "e"]}}},
  {"name": "Ticket", "id": "{ticketId}", "itemBytes": 2048, "when": {"Open": "status = 'open'"},
   "attributes": {"status": {"values": ["open", "held", "done", "shut"]}, "at": "timestamp", "subject": "string", "body": "string"},
   "keys": {"OpenPK": "Open#{orgId}", "OpenSK": "{at}", "FeedPK": "Feed#{ticketId|shard:4}", "FeedSK": "{at}"}}],
"links": [{"name": "users", "parent": "Org", "child": "User", "fanOut": 50},
          {"name": "tickets", "parent": "User", "child": "Ticket", "fanOut": 40}],
"patterns": [{"name": "getOrg", "returns": ["Org"], "given": ["orgId"]}, )x";

const std::string ofUser = R"("returns": ["Ticket"], "given": ["orgId", "userId"])";
const std::string aTicket = R"("given": ["orgId", "userId", "ticketId", "at"])";

const std::vector<Worked> deskCases{
    // 5,000 B is 2 blocks, whatever is selected.
    {R"("returns": ["Org"], "given": ["orgId"], "select": ["orgId"], "consistent": true)", 2},
    // 40 × 2 KB is 20 blocks.
    {ofUser, 10},
    {ofUser + R"(, "results": 3)", 1},
    {ofUser + R"(, "results": 0)", 0.5},
    {ofUser + R"(, "limit": 10)", 2.5},
    {ofUser + R"(, "limit": 10, "results": 500)", 2.5},
    {ofUser + R"(, "limit": 100)", 10},
    // The filter drops 30 of the 40 after they are read, however few are said to pass.
    {ofUser + R"(, "where": "status = 'done'")", 10},
    {ofUser + R"(, "where": "status = 'done'", "results": 2)", 10},
    // Four pages of 3 find 3. Each page is 6 KB, or 2 blocks.
    {ofUser + R"(, "where": "status = 'done'", "limit": 3)", 4},
    // The user's 1 KB comes with them: 81 KB, and then 9 KB.
    {ofUser + R"(, "with": "User")", 10.5},
    {ofUser + R"(, "with": "User", "limit": 4)", 1.5},
    // 50 KB of users and 4,000 KB of their tickets, over four pages: 1,013 blocks.
    {R"("returns": ["User"], "given": ["orgId"])", 506.5},
    // Ten users bring a fifth of the tickets: 810 KB.
    {R"("returns": ["User"], "given": ["orgId"], "results": 10)", 101.5},
    // The sparse index holds just the org's 500 open tickets.
    {R"("returns": ["Ticket"], "given": ["orgId"], "where": "status = 'open'", "orderBy": "at")", 125},
    // A range is taken to hold a quarter of them.
    {R"("returns": ["Ticket"], "given": ["orgId"], "where": "status = 'open'", "orderBy": "at", "range": true)",
     31.5},
    // Each of 4 shards gives 10 small entries.
    {R"("returns": ["Ticket"], "given": [], "orderBy": "at", "limit": 10, "select": ["subject"])", 2},
    // 10 keys from the local index, and a block for each item that it fetches.
    {R"("returns": ["Ticket"], "given": ["orgId"], "orderBy": "at", "limit": 10, "select": ["body"], "consistent": true)",
     11},
    // 1 block for two tickets, and 2 for each one's org.
    {ofUser + R"(, "limit": 2, "then": "getOrg")", 2.5},
    // 5,000,000 B + 50,000 KB + 4,000,000 KB is 1,013,721 blocks, with or without leave to scan.
    {R"("returns": ["User"], "given": ["role"], "scan": true)", 506'860.5},
    {R"("returns": ["User"], "given": ["role"], "results": 1)", 506'860.5},
    // A hand-written plan with no meaning reads the whole partition: 5,000 B more than the users' query.
    {R"("keyCondition": "PK = 'Org#{orgId}'")", 507},
    // The item 2, a quarter of 2 in Open, and 1 each in ByTime and Feed.
    {R"("put": "Ticket")", 0, 4.5},
    {R"("put": "Ticket", "times": 10)", 0, 45},
    {R"x("put": "Ticket", "condition": "attribute_not_exists(PK)")x", 0, 4.5},
    // Only the item's 2 are doubled.
    {R"("put": "Ticket", "transaction": "t")", 0, 6.5},
    // Feed projects the subject and not the body.
    {R"("update": "Ticket", "sets": ["body"], )" + aTicket, 0, 2.5},
    {R"("update": "Ticket", "sets": ["subject"], )" + aTicket, 0, 3.5},
    // A quarter leave Open and a quarter enter it.
    {R"("update": "Ticket", "sets": ["status"], )" + aTicket, 0, 3},
    // This one is sure to be in Open.
    {R"("delete": "Ticket", "condition": "status = 'open'", )" + aTicket, 0, 6},
    // It must read `at` to rebuild OpenSK.
    {R"("update": "Ticket", "sets": ["status"], "given": ["orgId", "userId", "ticketId"])", 1, 3},
    // A new table key: it is read, then deleted and put in a transaction.
    {R"("update": "User", "sets": ["userId"], "given": ["orgId", "userId"])", 1, 4}};

/// Users of 1,500 B with a unique email, counted in their org, with 1 copy in another table and 20 in posts.
constexpr std::string_view club = R"x(
"tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK"},
           {"name": "Other", "partitionKey": "PK", "sortKey": "SK", "indexes": [{"name": "ByCity", "partitionKey": "city"}]}],
"entities": [
  {"name": "Org", "id": "{orgId}", "count": 10, "itemBytes": 3000},
  {"name": "User", "id": "{userId}", "count": 1000, "itemBytes": 1500,
   "attributes": {"email": {"unique": true}, "name": "string", "city": "string", "bio": "string", "age": "integer"}},
  {"name": "Card", "table": "Other", "id": "{orgId}#{userId}", "copyOf": "User", "copies": ["city", "bio"]},
  {"name": "Author", "id": "{postId}#{userId}", "copyOf": "User", "copies": ["name"], "count": 20000, "itemBytes": 300}],
"links": [{"name": "users", "parent": "Org", "child": "User", "counter": "userCount"}],
"patterns": [)x";

const std::string aUser = R"("given": ["orgId", "userId"])";

const std::vector<Worked> clubCases{
    {R"("update": "User", "sets": ["age"], )" + aUser, 0, 2},
    // Twice the user's 2, the marker's 1, the org's 3 and the card's 2; and the card's entry.
    {R"("put": "User")", 0, 18},
    // The same, after reading the email to find the marker.
    {R"("delete": "User", )" + aUser, 1, 18},
    // Twice the user's 2, and twice the old and the new marker.
    {R"("update": "User", "sets": ["email"], "given": ["orgId", "userId", "email"])", 0, 8},
    // The card holds the bio, which is most of a user: 2, 2, and 2 for its entry.
    {R"("update": "User", "sets": ["bio"], )" + aUser, 0, 6},
    {R"("update": "User", "sets": ["bio"], "transaction": "t", )" + aUser, 0, 10},
    // The card's entry moves.
    {R"("update": "User", "sets": ["city"], )" + aUser, 0, 8},
    // A query of 6,000 B finds 20 copies.
    {R"("update": "User", "sets": ["name"], )" + aUser, 1, 22}};

void expectUnits(std::string_view design, const std::vector<Worked>& cases) {
    std::string faults;
    for (const Worked& worked : cases) {
        const cost::Bill bill =
            cost::billOf(modelOf(fmt::format(R"({}{{"name": "p", {}}}])", design, worked.pattern)));
        const cost::PatternCost& found = bill.patterns.back();
        if (std::abs(found.readUnits - worked.readUnits) + std::abs(found.writeUnits - worked.writeUnits) >
            1e-9)
            faults += fmt::format("\n{} takes {} and {} {}", worked.pattern, found.readUnits,
                                  found.writeUnits, found.call.caveat);
    }
    QVERIFY2(faults.empty(), faults.c_str());
}

} // namespace

class CallUnitsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void givesTheWorkedFiguresOfADocumentStore() {
        const Value file = parseJson(readTextFile(sourcePath("tests/data/costs.json")));
        const cost::Bill bill = cost::billOf(modelFromJson(file["model"]).model);
        QCOMPARE(bill.patterns.size(), file["expected"].count());
        for (const cost::PatternCost& pattern : bill.patterns) {
            const ValueView expected = file["expected"][pattern.name];
            QCOMPARE(pattern.readUnits, toDouble(expected["readUnits"].bytes()));
            QCOMPARE(pattern.writeUnits, toDouble(expected["writeUnits"].bytes()));
            QCOMPARE(pattern.monthlyUsd, toDouble(expected["monthlyUsd"].bytes()));
        }
    }

    void pricesReadsAndIndexWrites() { expectUnits(desk, deskCases); }
    void pricesMarkersCountersAndCopies() { expectUnits(club, clubCases); }

    void saysWhyAPatternIsNotPricedByItsPlan() {
        const cost::Bill bill =
            cost::billOf(modelOf(R"("entities": [{"name": "E", "id": "{id}", "attributes": {"a": "string"}}],
            "patterns": [{"name": "scans", "returns": ["E"], "given": ["a"]}, {"name": "reads", "returns": ["F"]},
                         {"name": "writes", "put": "F", "perMonth": 5}])"));
        VERIFY_CONTAINS(bill.patterns[0].call.caveat, "Priced as a Scan");
        for (const std::size_t faulty : {1U, 2U}) {
            VERIFY_CONTAINS(bill.patterns[faulty].call.caveat, "Not priced");
            QCOMPARE(bill.patterns[faulty].monthlyUsd, 0.0);
        }
    }
};

KEYLOOM_TEST(CallUnitsTest)
#include "call_units_test.moc"
