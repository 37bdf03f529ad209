#include "core/dynamo/semantics.h"
#include "core/remote/batch_put.h"
#include "core/remote/live_items.h"
#include "core/remote/scan.h"
#include "core/remote/tables.h"
#include "core/samples/generator.h"
#include "tests/core/remote/connected.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// `more` goes into the table, which gets the running test's name.
Model notes(std::string_view more = {}, std::string_view samples = R"({"id": "a"}, {"id": "b"})") {
    return modelOf(fmt::format(R"("tables": [{{"name": "{}", "partitionKey": "PK", "sortKey": "SK" {}}}],
        "entities": [{{"name": "Note", "id": "{{id}}"}}], "samples": {{"Note": [{}]}})",
                               QTest::currentTestFunction(), more, samples));
}

constexpr std::string_view oneIndex = R"(, "indexes": [{"name": "One", "partitionKey": "a"}])";

} // namespace

class DeployTest : public QObject {
    Q_OBJECT
    ScopedEnvironment m_environment;
    std::optional<TestServer> m_moto;
    std::optional<TestServer> m_dynalite;

    std::string onMoto(const Model& model, bool withSamples = false) {
        return rulesOf(deployed(m_moto->choice(), model, withSamples));
    }

private Q_SLOTS:
    void initTestCase() {
        SKIP_WITHOUT("moto_server", "dynalite");
        m_moto.emplace(TestServer::Kind::Moto);
        m_dynalite.emplace(TestServer::Kind::Dynalite);
    }

    void createsEverythingOnce() {
        const Model model = notes(R"(, "ttlAttribute": "until", "billing": "provisioned", "indexes": [
            {"name": "Wide", "partitionKey": ["a", {"name": "n", "type": "N"}], "sortKey": ["b", "c"], "projection": ["y", "x"]},
            {"name": "Near", "local": true, "sortKey": {"name": "z", "type": "B"}, "projection": "KEYS_ONLY"}])");
        COMPARE_TEXT(onMoto(model, true), "ok create-table, ok enable-ttl, ok write-samples");
        const Value table = tableRequest(model.tables[0].name);
        COMPARE_TEXT(m_moto->call("Scan", table)["Count"].text(), "2");
        COMPARE_TEXT(
            m_moto->call("DescribeTimeToLive", table)["TimeToLiveDescription"]["AttributeName"].text(),
            "until");
        const MockServer watched(proxyOf(*m_moto));
        COMPARE_TEXT(rulesOf(deployed(watched.choice(), model, false)), "");
        COMPARE_TEXT(rulesOf(deployed(watched.choice(), model, true)), "ok in-step, error holds-items");
        QVERIFY(onlyRead(watched));
    }

    void addsGlobalIndexesOneAtATimeAndDropsNone() {
        COMPARE_TEXT(onMoto(notes(oneIndex), true), "ok create-table, ok write-samples");
        // Each new index is described twice as being built, and nothing may be changed meanwhile.
        int building = 0;
        const MockServer slow([&](const MockRequest& request) {
            if (request.operation == "UpdateTable" && std::exchange(building, 2) > 0)
                return MockReply::error("ResourceInUseException");
            MockReply reply = forwardTo(m_moto->endpoint(), request);
            if (request.operation == "DescribeTable" && building > 0) {
                --building;
                reply.body = QByteArray::fromStdString(reply.body)
                                 .replace(R"("IndexStatus": "ACTIVE")", R"("IndexStatus": "CREATING")")
                                 .toStdString();
            }
            return reply;
        });
        const Model model = notes(
            R"(, "indexes": [{"name": "Two", "partitionKey": "b"}, {"name": "Three", "partitionKey": "c", "sortKey": "SK"}])");
        COMPARE_TEXT(rulesOf(deployed(slow.choice(), model, false)), "ok add-index, ok add-index");
        QCOMPARE(building, 0);
        QCOMPARE(
            m_moto
                ->call("DescribeTable", tableRequest(model.tables[0].name))["Table"]["GlobalSecondaryIndexes"]
                .count(),
            3U);
    }

    void provisionsForTheWorkloadAndStarvesNoNewIndex() {
        Model model = notes(R"(, "billing": "provisioned")");
        model.patterns.push_back({.name = "save", .put = "Note", .peakPerSecond = 70});
        onMoto(model);
        onMoto(notes(oneIndex));
        const Value table(m_moto->call("DescribeTable", tableRequest(model.tables[0].name))["Table"]);
        for (const ValueView part : {ValueView(table), table["GlobalSecondaryIndexes"].element(0)})
            COMPARE_TEXT(part["ProvisionedThroughput"]["WriteCapacityUnits"].text(), "70");
    }

    void letsNoStoredItemExpire() {
        onMoto(notes(), true);
        const Model expiring = notes(R"(, "ttlAttribute": "until")");
        Client client = clientOf(m_moto->choice());
        const Deployment deployment = planDeployment(client, expiring, false, silently);
        QVERIFY(deployment.steps.empty());
        COMPARE_TEXT(rulesOf(deployment.remarks), "warning ttl");
    }

    void checksEveryTableBeforeChangingAny() {
        onMoto(notes(std::string(oneIndex) + R"(, "ttlAttribute": "until")"));
        const MockServer watched(proxyOf(*m_moto));
        const auto refusal = [&](Model model) {
            model.entities.clear();
            model.tables.insert(model.tables.begin(), {.name = "Earlier"});
            Client client = clientOf(watched.choice());
            const Deployment deployment = planDeployment(client, model, false, silently);
            return errorOf([&] { deploy(client, model, deployment, silently, {}); });
        };
        Model rekeyed = notes();
        rekeyed.tables[0].sortKey->type = Type::Number;
        VERIFY_CONTAINS(refusal(rekeyed), "keyed by PK (S) and SK (S), but the model has PK (S) and SK (N)");
        VERIFY_CONTAINS(refusal(notes(R"(, "indexes": [{"name": "One", "partitionKey": "b"}])")),
                        "on a (S), but");
        VERIFY_CONTAINS(
            refusal(
                notes(R"(, "indexes": [{"name": "One", "partitionKey": "a", "projection": "KEYS_ONLY"}])")),
            "projects all attributes, but");
        VERIFY_CONTAINS(refusal(notes(R"(, "indexes": [{"name": "Near", "local": true, "sortKey": "b"}])")),
                        "lacks the index Near");
        VERIFY_CONTAINS(
            refusal(notes(R"(, "indexes": [{"name": "Two", "partitionKey": {"name": "a", "type": "N"}}])")),
            "lacks the index Two");
        VERIFY_CONTAINS(refusal(notes(R"(, "ttlAttribute": "other")")),
                        "on until, but the model has it on other");
        VERIFY_CONTAINS(refusal(notes(R"(, "indexes": [{"name": "x", "partitionKey": "a"}])")),
                        "not a name that DynamoDB takes");
        QVERIFY(onlyRead(watched));
    }

    void refusesSamplesThatCannotAllBeWritten() {
        const std::string literal = R"(, "items": [{"PK": {"S": "p"}, "SK": {"S": "s"}, "a": {"N": "1"}}])";
        for (const Model& model :
             {notes({}, R"({"id": "a"}, {"other": 1})"), notes({}, R"({"id": "a"}, {"id": "a"})"),
              notes(std::string(oneIndex) + literal)})
            COMPARE_TEXT(onMoto(model, true), "error bad-sample");
        QVERIFY(m_moto->call("DescribeTable", tableRequest(QTest::currentTestFunction()))["__type"]);
    }

    void survivesLostAnswers() {
        // Every change is carried out, but its first answer never arrives.
        std::map<std::string, int> seen;
        const MockServer lossy([&](const MockRequest& request) {
            const MockReply reply = forwardTo(m_moto->endpoint(), request);
            return seen[request.operation]++ == 0 ? MockReply::error("InternalServerError", 500) : reply;
        });
        COMPARE_TEXT(rulesOf(deployed(lossy.choice(), notes(R"(, "ttlAttribute": "until")"), true)),
                     "ok create-table, ok enable-ttl, ok write-samples");
        COMPARE_TEXT(rulesOf(deployed(lossy.choice(), notes(oneIndex), false)), "ok add-index");
    }

    void saysThatDynaliteHasNoTimeToLive() {
        const std::vector<Remark> done =
            deployed(m_dynalite->choice(), notes(R"(, "ttlAttribute": "until")"), true);
        COMPARE_TEXT(rulesOf(done), "ok create-table, warning enable-ttl, ok write-samples");
    }

    void writesEverySampleThroughFaults() {
        const Model model = generateSamples(notes(), 1500, 1, Task::unwatched()).appliedTo(notes());
        const std::string& table = model.tables[0].name;
        int batches = 0;
        const MockServer faulty([&](MockRequest request) {
            if (request.operation != "BatchWriteItem" || ++batches % 2 == 0)
                return forwardTo(m_dynalite->endpoint(), request);
            if (batches % 10 < 6)
                return batches % 10 == 1   ? MockReply::dropped()
                       : batches % 10 == 3 ? MockReply::error("ThrottlingException")
                                           : MockReply::error("InternalServerError", 500);
            const Value json = request.json();
            std::array halves{Value::list(), Value::list()};
            std::size_t number = 0;
            for (const ValueView put : json["RequestItems"][table].elements())
                halves[number++ % 2].add(put);
            request.body = toJson(Value::map({{"RequestItems", Value::map({{table, halves[0]}})}}));
            forwardTo(m_dynalite->endpoint(), request);
            return MockReply::of(Value::map({{"UnprocessedItems", Value::map({{table, halves[1]}})}}));
        });
        Client client(resolveEndpoint(faulty.choice()), Task::unwatched(),
                      {.attempts = 50, .firstBackoff = {}});
        const Deployment deployment = planDeployment(client, model, true, silently);
        deploy(client, model, deployment, silently, [](const Remark&) {});

        const TableItems& wanted = deployment.samples->tables()[0];
        std::map<std::string, Value> stored;
        QVERIFY(sampleTable(client, table, SIZE_MAX, [&](ValueView item) {
            return stored.emplace(primaryKeyBytes(*wanted.layout, item), item).second;
        }));
        QVERIFY(stored.size() > 1000);
        QCOMPARE(stored.size(), wanted.view(0).size());
        for (const ItemId id : wanted.view(0))
            QVERIFY(equalValues(stored[primaryKeyBytes(*wanted.layout, wanted.item(id).toValue())],
                                wanted.item(id).toValue()));
    }

    void givesUpOnATableThatTakesNothing() {
        const MockServer full([](const MockRequest& request) {
            return MockReply::of(Value::map({{"UnprocessedItems", request.json()["RequestItems"]}}));
        });
        Client client = clientOf(full.choice());
        const auto item = [](std::size_t /*row*/) { return Value::map({{"PK", ValueView::string("a")}}); };
        VERIFY_CONTAINS(errorOf([&] { putItems(client, "Full", 1, item); }), "accepts no more writes");
    }
};

KEYLOOM_TEST(DeployTest)
#include "deploy_test.moc"
