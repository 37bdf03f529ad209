#include "core/dynamo/typed_json.h"
#include "core/remote/tables.h"
#include "core/remote/verify.h"
#include "tests/core/remote/connected.h"
#include "tests/support/random_models.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

constexpr std::string_view newest =
    R"({"name": "newest", "returns": ["Order"], "given": ["state"], "orderBy": "day", "descending": true, "limit": 3})";

/// Forty orders of users 1 and 10, many on the same day. The table gets the running test's name.
Model shop(std::string_view patterns = newest, std::string_view projection = "ALL") {
    std::string orders;
    for (int id = 0; id < 40; ++id)
        orders += fmt::format(R"({}{{"user": "{}", "id": "{}", "state": "open", "day": "2026-01-0{}"}})",
                              id == 0 ? "" : ",", id % 2 == 0 ? "1" : "10", id, 1 + id % 4);
    return modelOf(
        fmt::format(R"("tables": [{{"name": "{}", "partitionKey": "PK", "sortKey": "SK", "indexes": [
            {{"name": "ByState", "partitionKey": "G1", "sortKey": "G2", "projection": "{}"}}]}}],
        "entities": [{{"name": "Order", "attributes": {{"day": "date"}},
                       "keys": {{"PK": "O#{{id}}", "SK": "U#{{user}}", "G1": "S#{{state}}", "G2": "{{day}}"}}}}],
        "patterns": [{}], "samples": {{"Order": [{}]}})",
                    QTest::currentTestFunction(), projection, patterns, orders));
}

Verification verified(const EndpointChoice& choice, const Model& model, std::uint64_t mostItems = 0) {
    Client client = clientOf(choice);
    return verify(client, model, {mostItems}, silently);
}

/// With only the samples that can be deployed.
Model deployable(Model model) {
    const ItemStore store(model);
    const TableItems& items = store.tables()[0];
    std::vector<RecordSetBuilder> kept(model.entities.size());
    for (const ItemId id : items.view(0))
        if (!items.isDuplicate(id))
            kept[*items.origin(id).entry].add(items.record(id).toValue());
    for (std::size_t entity = 0; entity < kept.size(); ++entity)
        model.entities[entity].samples = kept[entity].finish();
    return model;
}

} // namespace

class VerifyTest : public QObject {
    Q_OBJECT
    ScopedEnvironment m_environment;
    std::optional<TestServer> m_server;

    void put(std::string_view item) {
        const Value answer = m_server->call(
            "PutItem", tableRequest(QTest::currentTestFunction()).add("Item", toTypedItem(parseJson(item))));
        QVERIFY(!answer["__type"]);
    }

    /// Changes the list of items in each answer to a Query.
    MockServer::Script tampering(const std::function<void(std::vector<Value>&)>& change) {
        return [this, change](const MockRequest& request) {
            MockReply reply = forwardTo(m_server->endpoint(), request);
            Value json = parseJson(reply.body);
            std::vector<Value> items;
            for (const ValueView item : json["Items"].elements())
                items.emplace_back(item);
            if (request.operation != "Query" || items.empty())
                return reply;
            change(items);
            Value list = Value::list();
            for (const Value& item : items)
                list.add(item);
            return MockReply::of(json.set("Items", list));
        };
    }

private Q_SLOTS:
    void initTestCase() {
        SKIP_WITHOUT("dynalite");
        m_server.emplace(TestServer::Kind::Dynalite);
    }

    void onlyReadsAndStaysWithinItsBound() {
        const Model model = shop(newest, "KEYS_ONLY");
        Model selecting = model;
        selecting.patterns[0].select = {"PK"};
        deployed(m_server->choice(), model, true);
        const MockServer watched(proxyOf(*m_server));
        for (const std::uint64_t bound : {1, 5, 39, 41}) {
            const Verification result = verified(watched.choice(), selecting, bound);
            COMPARE_TEXT(rulesOf(result.patterns), "ok matches");
            QCOMPARE(result.itemsRead, std::min<std::size_t>(bound, 40));
            QCOMPARE(result.isComplete, bound > 40);
        }
        QVERIFY(onlyRead(watched));
    }

    void reportsDrift() {
        Model model = shop();
        COMPARE_TEXT(rulesOf(verified(m_server->choice(), model).tables), "error missing-table");
        deployed(m_server->choice(), model, false);
        COMPARE_TEXT(rulesOf(verified(m_server->choice(), model).tables), "ok in-step");
        COMPARE_TEXT(rulesOf(verified(m_server->choice(), model).patterns), "unknown no-items");
        model.tables[0].indexes[0].name = "Renamed";
        model.tables[0].billing = Billing::Provisioned;
        const Verification result = verified(m_server->choice(), model);
        COMPARE_TEXT(rulesOf(result.tables), "error missing-index, warning extra-index, warning billing");
        COMPARE_TEXT(result.patterns[0].message, "newest was not run: it needs Renamed as the model has it.");
    }

    void tracesAWrongAnswerToItsItems() {
        const Model model = shop();
        deployed(m_server->choice(), model, true);
        put(R"({"PK": "O#lost", "SK": "U#1", "Type": "Order", "id": "lost", "user": "1", "state": "open", "day": "2026-02-01"})");
        put(R"({"PK": "O#shut", "SK": "U#1", "G1": "S#open", "G2": "2026-03-01", "Type": "Order", "id": "shut", "user": "1", "state": "shut", "day": "2026-03-01"})");
        const Verification result = verified(m_server->choice(), model);
        COMPARE_TEXT(rulesOf(result.items), "error stale-index-key, error missing-index-key");
        VERIFY_CONTAINS(result.items[1].message, "holds 1 Order item with no index key G1 or G2.");
        QVERIFY(result.items[0].subject == Subject::ofEntity("Order", "G1"));
        COMPARE_TEXT(result.items[0].examples[0],
                     R"(PK "O#shut", SK "U#1": G1 is "S#open", but its template gives "S#shut")");
        COMPARE_TEXT(rulesOf(result.patterns), "error wrong-result");
        VERIFY_CONTAINS(result.patterns[0].advice,
                        "It went wrong in 2 of 2 calls. Some of these items are not");
    }

    void catchesAWrongPlanOnSoundItems() {
        const Model model = shop(
            R"j({"name": "ofUser", "returns": ["Order"], "given": ["id", "user"], "example": {"id": "1", "user": "1"},
                                     "keyCondition": "PK = 'O#{id}' AND begins_with(SK, 'U#{user}')"})j");
        deployed(m_server->choice(), model, true);
        for (const std::uint64_t bound : {0, 1}) {
            const Verification result = verified(m_server->choice(), model, bound);
            COMPARE_TEXT(result.patterns[0].message,
                         R"(ofUser returns 1 item outside its meaning, given {"id":"1","user":"1"}.)");
            COMPARE_TEXT(result.patterns[0].examples[0], R"(adds Order PK "O#1", SK "U#10")");
        }
    }

    void triesAnotherCaseWhereCaseIsIgnored() {
        const Model model =
            modelOf(R"("entities": [{"name": "Member", "keys": {"PK": "M#{handle|lower}", "SK": "M"},
                "attributes": {"handle": {"type": "string", "ignoreCase": true}}}], "samples": {"Member": [{"handle": "al"}]},
            "patterns": [{"name": "member", "returns": ["Member"], "given": ["handle"], "keyCondition": "PK = 'M#{handle}'"}])");
        deployed(m_server->choice(), model, true);
        COMPARE_TEXT(verified(m_server->choice(), model).patterns[0].message,
                     R"(member misses 1 record, given {"handle":"AL"}.)");
    }

    void allowsTiesInAnyOrderAndNothingElse() {
        const Model model =
            shop(R"({"name": "all", "returns": ["Order"], "given": ["state"], "orderBy": "day"})");
        deployed(m_server->choice(), model, true);
        const auto verdict = [&](const std::function<void(std::vector<Value>&)>& change) {
            const MockServer proxy(tampering(change));
            return rulesOf(verified(proxy.choice(), model).patterns);
        };
        COMPARE_TEXT(verdict([](auto& items) { std::swap(items[0], items[9]); }), "ok matches");
        COMPARE_TEXT(verdict([](auto& items) { std::swap(items[9], items[10]); }), "error wrong-order");
        COMPARE_TEXT(verdict([](auto& items) { items.pop_back(); }), "error wrong-result");
        COMPARE_TEXT(verdict([](auto& items) { items.push_back(items.back()); }), "error wrong-result");
        bool lagging = true;
        COMPARE_TEXT(verdict([&](auto& items) { items.resize(std::exchange(lagging, false) ? 30 : 40); }),
                     "ok matches");
    }

    void takesAWriteMeanwhileForNoFault() {
        const Model model = shop(R"({"name": "all", "returns": ["Order"], "given": ["state"]})");
        deployed(m_server->choice(), model, true);
        const MockServer busy([&](const MockRequest& request) {
            if (request.operation == "Query") {
                MockRequest removal = request;
                removal.headers["x-amz-target"] = "DynamoDB_20120810.DeleteItem";
                removal.body = fmt::format(
                    R"({{"TableName": "{}", "Key": {{"PK": {{"S": "O#0"}}, "SK": {{"S": "U#1"}}}}}})",
                    model.tables[0].name);
                forwardTo(m_server->endpoint(), removal);
            }
            return forwardTo(m_server->endpoint(), request);
        });
        COMPARE_TEXT(verified(busy.choice(), model).patterns[0].message,
                     "all matches its meaning (39 items in 1 call).");
    }

    void raisesNoFalseAlarmOnRandomDesigns() {
        SKIP_WITHOUT("moto_server");
        const TestServer moto(TestServer::Kind::Moto);
        std::size_t matched = 0;
        for (unsigned seed = 0; seed < 24; ++seed) {
            Dice dice(seed);
            Model model = deployable(randomModel(dice));
            model.tables[0].name = fmt::format("Random{}", seed);
            if (!flatten(model).problems.empty())
                continue;
            // Only moto has keys of several attributes.
            const EndpointChoice server =
                (model.tables[0].indexes[1].partitionKey.size() > 1 ? moto : *m_server).choice();
            VERIFY_CONTAINS(rulesOf(deployed(server, model, true)), "ok create-table");
            const Verification result = verified(server, model, seed % 2 == 0 ? 0 : 6);
            QCOMPARE(countOf(result.items, Remark::Level::Error), 0U);
            for (const Remark& remark : result.patterns)
                QVERIFY2(remark.level != Remark::Level::Error || remark.rule == "not-run",
                         fmt::format("seed {}: {}", seed, toJson(toJsonList({remark}))).c_str());
            matched += countOf(result.patterns, Remark::Level::Fine);
        }
        QVERIFY(matched > 20);
    }
};

KEYLOOM_TEST(VerifyTest)
#include "verify_test.moc"
