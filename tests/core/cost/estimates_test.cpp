#include "core/cost/bill.h"
#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/json.h"
#include "core/dynamo/number.h"
#include "core/dynamo/typed_json.h"
#include "core/formats/table_json.h"
#include "core/plan/example_parameters.h"
#include "core/planner/trial.h"
#include "core/query/api_request.h"
#include "core/samples/generator.h"
#include "core/support/lists.h"
#include "tests/support/test_server.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

#include <set>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

struct Estimated {
    explicit Estimated(std::string_view fields) : model(modelOf(fields)) {}

    std::size_t entry(std::string_view name) const { return positionOf(chart.entries, name).value(); }
    double count(std::string_view name) const { return estimates.population.count(entry(name)); }
    double per(std::string_view name, std::string_view key) const {
        return estimates.population.recordsPer(entry(name), cost::termsOf(Template::parse(key)));
    }

    Model model;
    Chart chart = flatten(model);
    cost::Estimates estimates{model, chart};
};

/// The mean of what the engine reads, over calls that each take their parameters from one record.
double meanItemsRead(const ItemStore& store, const Model& model, const PlannedPattern& planned) {
    const QueryEngine engine(store);
    const RecordSet& records = model.entities[planned.meaning->returns[0]].samples;
    std::set<std::string> asked;
    double items = 0;
    for (std::size_t row = 0; row < records.size(); row += 1 + records.size() / 150) {
        Value given = Value::map();
        for (const std::string& name : planned.meaning->given)
            given.add(name, records[row][name]);
        if (asked.insert(toJson(given)).second)
            items += static_cast<double>(
                tryPattern(engine, planned, exampleParameters(store, *planned.meaning, {}, given))
                    .result.scannedCount());
    }
    return items / static_cast<double>(asked.size());
}

double consumed(TestServer& server, std::string_view operation, Value request) {
    request.set("TableName", ValueView::string("App"))
        .set("ReturnConsumedCapacity", ValueView::string("TOTAL"));
    return toDouble(server.call(operation, request)["ConsumedCapacity"]["CapacityUnits"].bytes());
}

/// One shelf of equal books, with a read of one, a read of all, a put, an update and a delete. Its text is
/// ASCII, as dynalite measures strings in UTF-16 units.
Model shelf(std::size_t books, std::size_t textBytes) {
    std::string samples;
    for (std::size_t book = 0; book < books; ++book)
        samples +=
            fmt::format(R"({}{{"shelf": "s", "id": "b{}", "pages": 1234, "tags": ["a", 1.5], "text": "{}"}})",
                        book == 0 ? "" : ",", book, std::string(textBytes, 'x'));
    return modelOf(fmt::format(
        R"("entities": [{{"name": "Book", "count": {}, "keys": {{"PK": "S#{{shelf}}", "SK": "B#{{id}}"}},
        "attributes": {{"shelf": {{"distinct": 1}}}}}}], "samples": {{"Book": [{}]}},
        "patterns": [{{"name": "one", "returns": ["Book"], "given": ["shelf", "id"]}},
                     {{"name": "all", "returns": ["Book"], "given": ["shelf"], "consistent": true}}, {{"name": "put", "put": "Book"}},
                     {{"name": "update", "update": "Book", "given": ["shelf", "id"], "sets": ["pages"]}},
                     {{"name": "delete", "delete": "Book", "given": ["shelf", "id"]}}])",
        books, samples));
}

} // namespace

class EstimatesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void optionalAttributesComeTogether() {
        const Estimated desk(R"("entities": [{"name": "Case", "id": "{id}", "attributes": {
            "agent": {"optional": true}, "since": {"optional": true}, "note": {"optional": true},
            "noteBy": {"optional": true, "presentWith": "note"}}}],
            "patterns": [{"name": "escalate", "update": "Case", "given": ["id"], "sets": ["agent", "since", "note"]},
                         {"name": "annotate", "update": "Case", "given": ["id"], "sets": ["note"]}])");
        const auto shareWithBoth = [&](const char* one, const char* other) {
            return cost::shareWhere(
                desk.estimates.population, 0,
                parseCondition(fmt::format("attribute_exists({}) AND attribute_exists({})", one, other)));
        };
        QCOMPARE(shareWithBoth("agent", "since"), 0.5);
        QCOMPARE(shareWithBoth("note", "noteBy"), 0.5);
        QCOMPARE(shareWithBoth("agent", "note"), 0.25);
    }

    void carriesCountsAlongLinksAndReferences() {
        const Estimated shop(R"("entities": [{"name": "Customer", "id": "{customerId}"},
            {"name": "Order", "id": "{orderId}", "count": 6000}, {"name": "Line", "id": "{lineId}"},
            {"name": "Address", "id": "Home"}, {"name": "Review", "id": "{reviewId}", "attributes": {"customerId": "string"}},
            {"name": "Tax", "id": "{taxId}"}],
            "links": [{"name": "a", "parent": "Customer", "child": "Order", "fanOut": 3},
                      {"name": "b", "parent": "Order", "child": "Line"}, {"name": "c", "parent": "Customer", "child": "Address"}])");
        QCOMPARE(shop.count("Customer"), 2000.0);
        QCOMPARE(shop.count("Line"), 24'000.0);
        QCOMPARE(shop.count("Address"), 2000.0);
        QCOMPARE(shop.count("Review"), 8000.0);
        QVERIFY(shop.estimates.population.isCounted(shop.entry("Review")));
        QVERIFY(!shop.estimates.population.isCounted(shop.entry("Tax")));
        QCOMPARE(shop.per("Line", "{customerId}"), 12.0);
        cost::Working stated;
        cost::Working guessed;
        shop.estimates.population.count(shop.entry("Customer"), &stated);
        shop.estimates.population.count(shop.entry("Line"), &guessed);
        QVERIFY(!stated.assumed && guessed.assumed && guessed.steps.empty());
    }

    void spreadsRecordsOverValuesBucketsAndShards() {
        const Estimated log(R"("entities": [{"name": "Site", "id": "{siteId}", "count": 10},
            {"name": "Hit", "id": "{hitId}", "count": 7300000, "attributes": {"siteId": "string", "at": "timestamp",
             "page": {"distinct": 100}, "isBot": "boolean", "stars": {"type": "integer", "min": 1, "max": 5}}}],
            "patterns": [{"name": "record", "put": "Hit", "perMonth": 730000}])");
        QCOMPARE(log.per("Hit", "All"), 7'300'000.0);
        QCOMPARE(log.per("Hit", "{siteId}#{page}#{isBot}#{stars}"), 730.0);
        QCOMPARE(log.per("Hit", "{siteId}#{hitId|shard:10}"), 73'000.0);
        QCOMPARE(log.per("Hit", "{siteId}#{siteId|shard:10}"), 730'000.0);
        QCOMPARE(log.per("Hit", "{isBot|shard:10}"), 3'650'000.0);
        QCOMPARE(log.per("Hit", "{at|month}#{at|hour}"), 1000.0);
        QCOMPARE(log.per("Hit", "{siteId}#{hitId}"), 1.0);
    }

    void sizesItemsByStatementThenSamplesThenTypes() {
        const Estimated sizes(R"("tables": [{"name": "App", "partitionKey": "PK", "typeAttribute": null,
              "indexes": [{"name": "Brief", "partitionKey": "g", "projection": ["title"]}]}],
            "entities": [{"name": "A", "id": "{id}", "itemBytes": 9000, "attributes": {"id": "uuid", "g": "date", "title": "ulid", "body": "string"}},
                         {"name": "B", "id": "{id}"}, {"name": "C", "id": "{id}", "attributes": {"id": "uuid", "ok": "boolean"}}],
            "samples": {"B": [{"id": "1", "x": "ab"}, {"id": "2", "x": "abcdef"}, {}]})");
        QCOMPARE(sizes.estimates.sizes.bytes(0), 9000.0);
        QCOMPARE(sizes.estimates.sizes.bytes(0, 1), (2 + 38) + (1 + 10) + (5 + 26.0));
        QCOMPARE(sizes.estimates.sizes.bytes(1), (2 + 3) + (2 + 1) + (1 + 4.0));
        QCOMPARE(sizes.estimates.sizes.bytes(2), (2 + 38) + (2 + 36) + (2 + 1.0));
    }

    void predictsWhatTheEngineReadsFromGeneratedRecords() {
        const Model design =
            modelOf(R"x("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [
              {"name": "G", "partitionKey": "GPK", "sortKey": "GSK"}, {"name": "Inverted", "partitionKey": "SK", "sortKey": "PK"}]}],
            "entities": [{"name": "Org", "id": "{orgId}", "count": 12}, {"name": "User", "id": "{userId}"},
              {"name": "Note", "id": "{noteId}"}, {"name": "Invoice", "id": "{invoiceId}"},
              {"name": "Ticket", "id": "{ticketId}", "attributes": {"state": {"values": ["new", "open", "done"]}, "isUrgent": "boolean"},
               "keys": {"GPK": "Org#{orgId}#{ticketId|shard:3}", "GSK": "{state}#{ticketId}"}}],
            "links": [{"name": "users", "parent": "Org", "child": "User", "fanOut": 20},
              {"name": "invoices", "parent": "Org", "child": "Invoice", "fanOut": 30},
              {"name": "tickets", "parent": "User", "child": "Ticket", "fanOut": 10},
              {"name": "notes", "parent": "Ticket", "child": "Note", "fanOut": 2}],
            "patterns": [{"name": "billing", "returns": ["Invoice"], "given": ["orgId"], "with": "Org", "descending": true, "orderBy": "invoiceId"},
              {"name": "both", "returns": ["Invoice", "Org"], "given": ["orgId"]},
              {"name": "byState", "returns": ["Ticket"], "given": ["orgId", "state"]},
              {"name": "urgent", "returns": ["Ticket"], "given": ["orgId"], "where": "state = 'open' AND isUrgent = true"},
              {"name": "first", "returns": ["Ticket"], "given": ["orgId", "state"], "limit": 5},
              {"name": "written", "returns": ["Invoice"], "given": ["orgId"], "keyCondition": "PK = 'Org#{orgId}' AND SK < 'P'", "filter": "Type = 'Invoice'"},
              {"name": "all", "returns": ["Ticket"], "given": ["isUrgent"], "scan": true}])x");
        const Model model = generateSamples(design, 7812, 1).appliedTo(design);
        const auto chart = std::make_shared<const Chart>(flatten(model));
        const ItemStore store(model, chart);
        const std::vector<PlannedPattern> plans = planPatterns(model, *chart);
        const cost::Bill bill = cost::billOf(model, *chart, plans);
        std::string faults;
        for (const PlannedPattern& planned : plans) {
            const double measured = meanItemsRead(store, model, planned);
            const double estimated = findNamed(bill.patterns, planned.name)->call.itemsRead;
            // Asking by a record favours the larger groups, so the measure runs a little high.
            if (measured < 0.85 * estimated || measured > 1.6 * estimated)
                faults += fmt::format("\n{} reads {}, not {}", planned.name, measured, estimated);
        }
        QVERIFY2(faults.empty(), faults.c_str());
    }

    void agreesWithTheCapacityThatDynaliteConsumes() {
        if (const std::string why = TestServer::whyAbsent(TestServer::Kind::Dynalite); !why.empty())
            QSKIP(why.c_str());
        TestServer server(TestServer::Kind::Dynalite);
        server.call("CreateTable", createTableRequest(defaultTable()));
        QTRY_VERIFY(server.call("DescribeTable", parseJson(R"({"TableName": "App"})"))["Table"]["TableStatus"]
                        .bytes() == "ACTIVE");
        const Model bare = shelf(1, 0);
        const auto overhead = static_cast<std::size_t>(cost::ItemSizes(bare, flatten(bare)).bytes(0));
        for (const std::size_t bytes : {100U, 819U, 820U, 1024U, 1025U, 4096U, 4097U, 30'000U}) {
            const Model model = shelf(5, bytes - overhead);
            const auto chart = std::make_shared<const Chart>(flatten(model));
            const ItemStore store(model, chart);
            const cost::Bill bill = cost::billOf(model);
            for (const ItemId id : store.tables()[0].view(0))
                QCOMPARE(bill.patterns[2].writeUnits,
                         consumed(server, "PutItem",
                                  Value::map({{"Item", toTypedItem(store.tables()[0].item(id).toValue())}})));
            for (const PlannedPattern& planned : planPatterns(model, *chart)) {
                const Trial trial =
                    tryPattern(QueryEngine(store), planned, exampleParameters(store, *planned.meaning, {}));
                QCOMPARE(findNamed(bill.patterns, planned.name)->readUnits,
                         consumed(server, operationName(planned.plan->operation),
                                  requestToApi(*chart, trial.requests[0])));
            }
            const std::string key = R"({"Key": {"PK": {"S": "S#s"}, "SK": {"S": "B#b0"}})";
            QCOMPARE(
                bill.patterns[3].writeUnits,
                consumed(
                    server, "UpdateItem",
                    parseJson(
                        key +
                        R"(, "UpdateExpression": "SET pages = :n", "ExpressionAttributeValues": {":n": {"N": "4321"}}})")));
            QCOMPARE(bill.patterns[4].writeUnits, consumed(server, "DeleteItem", parseJson(key + "}")));
        }
    }
};

KEYLOOM_TEST(EstimatesTest)
#include "estimates_test.moc"
