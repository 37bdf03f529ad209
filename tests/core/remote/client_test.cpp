#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/dynamo/typed_json.h"
#include "core/remote/scan.h"
#include "core/remote/tables.h"
#include "tests/core/remote/connected.h"

#include <QSemaphore>

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::testing;
using namespace std::chrono_literals;

namespace {

/// The replies in turn, and then the last for ever.
MockServer::Script inTurn(std::vector<MockReply> replies) {
    return [replies = std::move(replies), next = std::size_t(0)](const MockRequest& /*request*/) mutable {
        return replies[std::min(next++, replies.size() - 1)];
    };
}

} // namespace

class ClientTest : public QObject {
    Q_OBJECT
    ScopedEnvironment m_environment;

private Q_SLOTS:
    void retriesWhatMayPass() {
        const MockServer server(inTurn({MockReply::dropped(),
                                        MockReply::error("ProvisionedThroughputExceededException"),
                                        MockReply::error("ThrottlingException"),
                                        MockReply::error("RequestLimitExceeded"),
                                        MockReply::error("InternalServerError", 500),
                                        MockReply::error("ReplicatedWriteConflictException", 409),
                                        {"<html>Bad gateway</html>", 502},
                                        {R"({"damaged":1})", 200, {{"x-amz-crc32", "1"}}},
                                        {R"({"fine":1})"}}));
        Client client = clientOf(server.choice());
        COMPARE_TEXT(toJson(client.call("Scan", Value::map())), R"({"fine":1})");
        QCOMPARE(client.retries(), 8U);
        QCOMPARE(client.throttles(), 3U);
    }

    void givesUpAfterTenAttempts() {
        const MockServer server(inTurn({MockReply::error("ThrottlingException")}));
        QVERIFY(
            clientOf(server.choice()).attempt("Scan", Value::map()).failedWith(RemoteError::Kind::Throttled));
        QCOMPARE(server.operations()["Scan"], 10);
    }

    void retriesNothingElse() {
        using Kind = RemoteError::Kind;
        const std::vector<std::pair<MockReply, Kind>> cases{
            {MockReply::error("ValidationException"), Kind::Invalid},
            {MockReply::error("ConditionalCheckFailedException"), Kind::ConditionFailed},
            {MockReply::error("ResourceNotFoundException"), Kind::NotFound},
            {MockReply::error("ResourceInUseException"), Kind::InUse},
            {MockReply::error("AccessDeniedException"), Kind::Denied},
            {MockReply::error("UnrecognizedClientException"), Kind::Credentials},
            {{"<Error><Code>SignatureDoesNotMatch</Code></Error>", 403}, Kind::Credentials},
            {{R"({"__type":"UnknownOperationException"})", 400}, Kind::Unsupported},
            {{"<html>Welcome</html>"}, Kind::Other},
            {{""}, Kind::Other},
            {{"Not found", 404}, Kind::Other}};
        for (const auto& [reply, kind] : cases) {
            const MockServer server(inTurn({reply}));
            QVERIFY2(clientOf(server.choice()).attempt("Scan", Value::map()).failedWith(kind),
                     reply.body.c_str());
            QCOMPARE(server.operations()["Scan"], 1);
        }
    }

    void keepsManyRequestsInFlightOnOpenConnections() {
        // No request is answered until 64 have arrived.
        QSemaphore gate;
        std::atomic<int> arrived = 0;
        const MockServer server(
            [&](const MockRequest& request) {
                if (++arrived == 64)
                    gate.release(1000);
                return gate.tryAcquire(1, 60'000) ? MockReply{request.body} : MockReply::error("Stuck");
            },
            MockServer::Calls::Concurrent);
        Client client = clientOf(server.choice());
        int echoed = 0;
        for (int i = 0; i < 500; ++i) {
            const std::string body = fmt::format(R"({{"n":{}}})", i);
            client.send("PutItem", body,
                        [&, body](const Response& response) { echoed += response.body == body; });
        }
        client.finish();
        QCOMPARE(echoed, 500);
        QCOMPARE(server.connections(), 64);
    }

    void sendsAndReceivesMegabytes() {
        const MockServer server([](const MockRequest& request) { return MockReply{request.body}; });
        const Value large = Value::map({{"text", Value::string(std::string(3'000'000, 'x'))}});
        QVERIFY(clientOf(server.choice()).call("BatchWriteItem", large) == large);
    }

    void stopsWhenCancelledAndDropsTheRest() {
        Task task;
        const MockServer server([&](const MockRequest& /*request*/) {
            task.cancel();
            return MockReply::error("ThrottlingException");
        });
        Client client = clientOf(server.choice(), task);
        client.after(1h, [] {});
        QVERIFY_THROWS_EXCEPTION(Cancelled, client.call("Scan", Value::map()));
        QCOMPARE(client.pending(), 0U);
    }

    void saysThatAnEndpointIsDead() {
        const EndpointChoice gone = MockServer(inTurn({{}})).choice();
        Client client(resolveEndpoint(gone));
        VERIFY_CONTAINS(errorOf([&] { listTables(client); }), "Could not connect to " + gone.url);
        QCOMPARE(client.retries(), 2U);
    }

    void sendsNothingToAnotherAddress() {
        const MockServer other(inTurn({{}}));
        const MockServer server(inTurn({{"", 307, {{"location", other.endpoint()}}}}));
        const ScopedEnvironment proxied({{"http_proxy", other.endpoint()}, {"all_proxy", other.endpoint()}});
        Client client = clientOf(server.choice());
        VERIFY_CONTAINS(errorOf([&] { listTables(client); }), "follows no redirect");
        COMPARE_TEXT(client.account(), "");
        QCOMPARE(server.operations()[""], 1);
        QCOMPARE(other.connections(), 0);
    }

    void readsEveryTypeOfValue() {
        const std::string item = R"({"s":{"S":"é\n"},"n":{"N":"12345678901234567890123456789012345678"},
            "b":{"B":"AP8="},"t":{"BOOL":false},"z":{"NULL":true},"ss":{"SS":["a","b"]},"ns":{"NS":["1","0.1"]},
            "bs":{"BS":["AA=="]},"l":{"L":[{"M":{"k":{"L":[]}}},{"S":""}]}})";
        const Page page = readPage({fmt::format(
            R"({{"Items":[{}],"ScannedCount":3,"LastEvaluatedKey":{{"k":{{"N":"1"}}}},"ConsumedCapacity":{{"CapacityUnits":2}}}})",
            item)});
        QVERIFY(equalValues(page.items.element(0), fromTypedJson(parseJson(R"({"M":)" + item + "}"))));
        COMPARE_TEXT(toJson(page.lastKey), R"({"k":1})");
        QCOMPARE(page.scannedCount, 3U);
        QCOMPARE(page.readUnits, 2.0);
        for (const char* bad :
             {R"({"Items":[{"a":"bare"}]})", R"({"Items":[{"a":{"N":1}}]})", R"({"Items":[)"})
            VERIFY_CONTAINS(errorOf([&] { readPage({bad}); }), "not DynamoDB JSON");
    }

    void scansPastEmptyPagesAndResumes() {
        // Each segment has five pages, of which the odd ones are empty.
        const MockServer server([](const MockRequest& request) {
            const Value json = request.json();
            const int page = std::stoi("0" + json["ExclusiveStartKey"]["k"]["N"].text());
            return MockReply{fmt::format(
                R"({{"Items":[{}]{}}})", page % 2 == 0 ? R"({"a":{"S":"x"}})" : "",
                page < 4 ? fmt::format(R"(,"LastEvaluatedKey":{{"k":{{"N":"{}"}}}})", page + 1) : "")};
        });
        Client client = clientOf(server.choice());
        std::vector<std::size_t> items(3);
        const auto scan = [&](const std::vector<ScanPosition>& starts, bool toTheEnd) {
            return scanInParallel(client, tableRequest("App"), starts,
                                  [&](const ScanPosition& from, const Page& page) {
                                      items[from.segment] += page.count;
                                      return toTheEnd;
                                  });
        };
        const std::vector<ScanPosition> stopped = scan(scanStarts(3), false);
        QCOMPARE(stopped.size(), 3U);
        QVERIFY(scan(stopped, true).empty());
        QCOMPARE(items, (std::vector<std::size_t>{3, 3, 3}));
    }

    void waitsForTheTableAndItsIndexes() {
        const auto table = [](const char* status, const char* index) {
            return MockReply{fmt::format(
                R"({{"Table":{{"TableStatus":"{}","GlobalSecondaryIndexes":[{{"IndexStatus":"{}"}}]}}}})",
                status, index)};
        };
        const MockServer server(
            inTurn({MockReply::error("ResourceNotFoundException"), table("CREATING", "CREATING"),
                    table("ACTIVE", "CREATING"), table("ACTIVE", "ACTIVE"), table("DELETING", "")}));
        Client client = clientOf(server.choice());
        waitUntilActive(client, "App");
        QCOMPARE(server.operations()["DescribeTable"], 4);
        VERIFY_CONTAINS(errorOf([&] { waitUntilActive(client, "App"); }), "it is DELETING");
    }
};

KEYLOOM_TEST(ClientTest)
#include "client_test.moc"
