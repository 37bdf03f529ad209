#include "core/dynamo/json.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string desk = sourcePath("resources/examples/support-desk.keyloom.json");

ProgramResult runOnVotes(const std::string& pattern) {
    return runCli(
        {"query", "-", "read", "--format", "json"},
        R"({"keyloom": 1, "entities": [{"name": "Vote", "keys": {"PK": "V#{id|shard:3}", "SK": "{day}#{id}"},
                      "attributes": {"day": "date"}}], "patterns": [{"name": "read", "returns": ["Vote"], )" +
            pattern + R"(}],
                      "samples": {"Vote": [{"id": "a", "day": "2026-01-03"}, {"id": "b", "day": "2026-01-01"},
                                           {"id": "c", "day": "2026-01-04"}, {"id": "d", "day": "2026-01-02"}]}})");
}

} // namespace

class QueryCommandTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void printsARequestThatGivesTheSameItems() {
        const ProgramResult result = runCli({"query", desk, "ticketsByStatus", "--param", "orgId=acme",
                                             "--param", "status=open", "--format", "json"});
        QCOMPARE(result.status, 0);
        const Value json = parseJson(result.output);
        COMPARE_TEXT(json["items"].element(0)["ticketId"].bytes(), "T-102");
        COMPARE_TEXT(json["scannedCount"].text() + ' ' + json["readUnits"].text(), "2 0.5");
        const Value call = Value::map({{"operation", json["operation"]}, {"request", json["request"]}});
        const Value response = parseJson(runCli({"query", desk, "--requests", "-"}, toJson(call)).output);
        COMPARE_TEXT(response["Items"].element(1)["ticketId"]["S"].bytes(), "T-101");
    }

    void answersEachLineEvenIfSomeAreWrong() {
        const ProgramResult result =
            runCli({"query", desk, "--requests", "-"},
                   "{oops\r\n\n"
                   R"({"operation": "Scan", "request": {"TableName": "Nowhere"}})"
                   "\n"
                   R"({"operation": "Scan", "request": {"TableName": "SupportDesk", "Select": "COUNT"}})");
        QCOMPARE(result.status, 0);
        const QStringList lines = QString::fromStdString(result.output).split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 3);
        QVERIFY(lines[0].startsWith(R"({"error":"ValidationException")"));
        QVERIFY(lines[1].startsWith(R"({"error":"ResourceNotFoundException")"));
        QCOMPARE(lines[2], R"({"Count":9,"ScannedCount":9})");
    }

    void mergesShardsBeforeTheLimit() {
        const Value json = parseJson(
            runOnVotes(R"("orderBy": "day", "descending": true, "limit": 3, "select": ["id"])").output);
        QCOMPARE(json["requests"].count(), 3U);
        COMPARE_TEXT(
            toJson(json["items"]),
            R"([{"id":"c","SK":"2026-01-04#c"},{"id":"a","SK":"2026-01-03#a"},{"id":"d","SK":"2026-01-02#d"}])");
    }

    void showsATableByDefault() {
        const ProgramResult result = runCli({"query", desk, "getUsersByOrg"});
        VERIFY_CONTAINS(result.output, "PK = 'Org#acme' AND begins_with(SK, 'User#')");
        VERIFY_CONTAINS(result.output, "2 items returned, 5 read");
        VERIFY_CONTAINS(result.errors, "No --param orgId");
    }

    void tellsABadCallFromAFaultyDesign() {
        for (const char* parameter : {"status=lost", "orgId=a#b", "nothing=1", "orgId"})
            QCOMPARE(runCli({"query", desk, "ticketsByStatus", "--param", parameter}).status, 2);
        QCOMPARE(runCli({"query", desk, "closeTicket"}).status, 2);
        QCOMPARE(runCli({"query", desk}).status, 2);
        QCOMPARE(runOnVotes(R"("orderBy": "id")").status, 1);
        QCOMPARE(runOnVotes(R"("keyCondition": "SK = 'x'")").status, 1);
        VERIFY_CONTAINS(runOnVotes(R"("keyCondition": "PK = 'V#9'")").errors, "misses 4 records");
    }
};

KEYLOOM_TEST(QueryCommandTest)
#include "query_command_test.moc"
