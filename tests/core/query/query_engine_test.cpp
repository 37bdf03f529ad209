#include "core/dynamo/json.h"
#include "core/query/api_request.h"
#include "core/query/api_response.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string design =
    R"("tables": [{"name": "App", "partitionKey": "pk", "sortKey": "sk", "typeAttribute": null,
    "indexes": [{"name": "Global", "partitionKey": "g", "sortKey": {"name": "n", "type": "N"}, "projection": ["x"]},
                {"name": "Local", "local": true, "sortKey": {"name": "n", "type": "N"}, "projection": "KEYS_ONLY"},
                {"name": "Multi", "partitionKey": ["g", "pk"], "sortKey": [{"name": "n", "type": "N"}, "sk"]}]}],
    "entities": [{"name": "Thing", "attributes": {"pk": "string", "sk": "string"}}])";

Model sampleModel() {
    return modelOf(design + R"(, "samples": {"Thing": [
        {"pk": "p", "sk": "b", "g": "old", "n": 1, "x": "replaced"},
        {"pk": "p", "sk": "a", "g": "g", "n": 10, "x": 1, "y": {"f": [7, 8, 9], "h": true}},
        {"pk": "p", "sk": "😀", "g": "g", "n": 9, "x": 2, "y": "two"},
        {"pk": "p", "sk": "～", "g": "g", "n": -1.5},
        {"pk": "p", "sk": "b", "x": 3}, {"pk": "q", "sk": "a", "g": "g", "n": 9}]})");
}

/// `partitions` partitions of `each` items of about `bytes` bytes.
Model bulkModel(int partitions, int each, std::size_t bytes) {
    Model model = modelOf(design);
    RecordSetBuilder records;
    for (int i = 0; i < partitions * each; ++i)
        records.add(Value::map({{"pk", Value::string(i < each ? "p" : std::to_string(i / each))},
                                {"sk", Value::string(fmt::format("{:04}", i % each))},
                                {"x", Value::string(std::string(bytes, 'x'))}}));
    model.entities[0].samples = records.finish();
    return model;
}

class Database {
public:
    explicit Database(const Model& model = sampleModel()) : m_store(model), m_engine(m_store) {}

    const QueryEngine& engine() const { return m_engine; }

    /// Defines whichever of a few values the fields use.
    static std::string requestOf(const std::string& fields) {
        const Value known =
            parseJson(R"({":p": {"S": "p"}, ":g": {"S": "g"}, ":b": {"S": "b"}, ":9": {"N": "9.0"},
            ":2": {"N": "2"}, ":empty": {"S": ""}, ":true": {"BOOL": true}})");
        Value used;
        for (const Field& field : known.fields())
            if (fields.find(field.name) != std::string::npos)
                used.add(field.name, field.value);
        return R"({"TableName": "App", )" + fields +
               (used ? R"(, "ExpressionAttributeValues": )" + toJson(used) : "") + '}';
    }

    Value call(const std::string& operation, const std::string& fields) const {
        ByteBuffer out;
        answerCall(m_engine, R"({"operation": ")" + operation + R"(", "request": )" + requestOf(fields) + '}',
                   out);
        return parseJson(out.view());
    }

    Value query(const std::string& keyCondition, const std::string& more = "") const {
        return call("Query", R"("ReturnConsumedCapacity": "INDEXES", "KeyConditionExpression": ")" +
                                 keyCondition + '"' + (more.empty() ? "" : ", " + more));
    }

private:
    ItemStore m_store;
    QueryEngine m_engine;
};

std::string sortKeysOf(const Value& response) {
    std::vector<std::string> keys;
    for (const ValueView item : response["Items"].elements())
        keys.push_back(item["sk"]["S"].text());
    return response["error"] ? response["message"].text() : join(keys, " ");
}

} // namespace

class QueryEngineTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void answersEveryKeyCondition() {
        const Database db;
        for (const auto& [condition, keys] :
             std::vector<std::pair<std::string, std::string>>{{"pk = :p", "a b ～ 😀"},
                                                              {"pk = :p AND sk = :b", "b"},
                                                              {"sk < :b AND (pk = :p)", "a"},
                                                              {"pk = :p AND sk <= :b", "a b"},
                                                              {"pk = :p AND :b < sk", "～ 😀"},
                                                              {"pk = :p AND sk >= :b", "b ～ 😀"},
                                                              {"pk = :p AND sk between :b and :p", "b"},
                                                              {"pk = :p AND begins_with(sk, :b)", "b"},
                                                              {"pk = :g", ""}})
            COMPARE_TEXT(sortKeysOf(db.query(condition)), keys);
        COMPARE_TEXT(
            sortKeysOf(db.query("g = :g AND n <= :9", R"("IndexName": "Global", "ScanIndexForward": false)")),
            "a 😀 ～");
        COMPARE_TEXT(
            sortKeysOf(db.query("pk = :p AND n = :9 AND g = :g AND sk > :b", R"("IndexName": "Multi")")),
            "😀");
    }

    void hidesOverwrittenSamplesFromEveryIndex() {
        const Database db;
        COMPARE_TEXT(toJson(db.call("GetItem", R"("Key": {"pk": {"S": "p"}, "sk": {"S": "b"}})")),
                     R"({"Item":{"pk":{"S":"p"},"sk":{"S":"b"},"x":{"N":"3"}}})");
        COMPARE_TEXT(sortKeysOf(db.call("Scan", R"("IndexName": "Global")")), "～ 😀 a a");
        Model large = bulkModel(1, 3000, 1);
        large.entities[0].samples = large.entities[0].samples.appended(large.entities[0].samples);
        COMPARE_TEXT(Database(large).query("pk = :p", R"("Select": "COUNT")")["ScannedCount"].bytes(),
                     "3000");
    }

    void limitsBeforeFiltering() {
        const Database db;
        const Value first = db.query("pk = :p", R"("Limit": 2, "FilterExpression": "x = :2")");
        COMPARE_TEXT(first["Count"].text() + '/' + first["ScannedCount"].text(), "0/2");
        const Value second =
            db.query("pk = :p", R"("Limit": 2, "ExclusiveStartKey": )" + toJson(first["LastEvaluatedKey"]));
        COMPARE_TEXT(sortKeysOf(second), "～ 😀");
        QVERIFY(second["LastEvaluatedKey"]);
        COMPARE_TEXT(sortKeysOf(db.query("pk = :p", R"("ScanIndexForward": false,
            "ExclusiveStartKey": {"pk": {"S": "p"}, "sk": {"S": "absent"}})")),
                     "a");
    }

    void endsAPageAtAMegabyte() {
        const Value page = Database(bulkModel(1, 30, 100'000)).query("pk = :p", R"("Select": "COUNT")");
        COMPARE_TEXT(page["Count"].bytes(), "11");
        COMPARE_TEXT(page["LastEvaluatedKey"]["sk"]["S"].bytes(), "0010");
        COMPARE_TEXT(page["ConsumedCapacity"]["CapacityUnits"].bytes(), "134.5");
        QVERIFY(!page["Items"]);
    }

    void segmentsShareOutWholePartitions() {
        const Database db(bulkModel(20, 7, 1));
        int total = 0;
        for (int segment = 0; segment < 6; ++segment) {
            const int count = std::stoi(
                db.call("Scan", fmt::format(R"("Segment": {}, "TotalSegments": 6)", segment))["Count"]
                    .text());
            QVERIFY(count > 0 && count % 7 == 0);
            total += count;
        }
        QCOMPARE(total, 140);
        const Value last = db.call("Scan", R"("Segment": 0, "TotalSegments": 6, "Limit": 1)");
        VERIFY_CONTAINS(
            sortKeysOf(db.call("Scan", R"("Segment": 3, "TotalSegments": 6, "ExclusiveStartKey": )" +
                                           toJson(last["LastEvaluatedKey"]))),
            "another Segment");
    }

    void projectsAndFetches() {
        const Database db;
        COMPARE_TEXT(
            toJson(db.query("pk = :p",
                            R"("Limit": 1, "ProjectionExpression": "y.f[2], y.f[0], y.gone, z")")["Items"]),
            R"([{"y":{"M":{"f":{"L":[{"N":"7"},{"N":"9"}]}}}}])");
        const Value fetched =
            db.query("pk = :p AND n = :9",
                     R"("IndexName": "Local", "ProjectionExpression": "y", "ConsistentRead": true)");
        COMPARE_TEXT(toJson(fetched["Items"]), R"([{"y":{"S":"two"}}])");
        COMPARE_TEXT(
            toJson(fetched["ConsumedCapacity"]),
            R"({"CapacityUnits":2,"TableName":"App","Table":{"CapacityUnits":1},"LocalSecondaryIndexes":{"Local":{"CapacityUnits":1}}})");
        COMPARE_TEXT(db.query("pk = :g")["ConsumedCapacity"]["CapacityUnits"].bytes(), "0.5");
        COMPARE_TEXT(sortKeysOf(db.call(
                         "Scan", R"j("IndexName": "Global", "FilterExpression": "attribute_exists(y)")j")),
                     "");
    }

    void rejectsWhatDynamoDbDoes() {
        const Database db;
        const std::string global = R"("IndexName": "Global", )";
        for (const auto& [condition, more, cause] : std::vector<std::array<std::string, 3>>{
                 {"sk = :b", "", "must test pk with ="},
                 {"pk > :p", "", "must test pk with ="},
                 {"pk = :p OR sk = :b", "", "can use only"},
                 {"pk = :p AND x = :b", "", "not a key"},
                 {"pk = :p AND sk > :b AND sk < :p", "", "twice"},
                 {"pk = :9", "", "is given a number"},
                 {"pk = :empty", "", "empty"},
                 {"pk = :p AND sk BETWEEN :p AND :b", "", "lower bound"},
                 {"pk = :missing", "", "not defined"},
                 {"((pk = :p))", "", "redundant"},
                 {"pk = :p", R"("ExpressionAttributeNames": {"#a": "a"})", "no expression uses"},
                 {"pk = :p", R"("FilterExpression": "Status = :b")", "reserved word"},
                 {"pk = :p", R"("FilterExpression": "_x = :b")", "starts with _"},
                 {"pk = :p", R"("FilterExpression": "sk = :b")", "can't test sk"},
                 {"pk = :p", R"("FilterExpression": "x < :true")", "no order"},
                 {"pk = :p", R"j("FilterExpression": "contains(x, x)")j", "must differ"},
                 {"pk = :p", R"("FilterExpression": "")", "Expected"},
                 {"pk = :p", R"("ProjectionExpression": "y, y.f")", "overlap"},
                 {"pk = :p", R"("ProjectionExpression": "y", "Select": "COUNT")", "SPECIFIC_ATTRIBUTES"},
                 {"pk = :p", R"("Limit": 0)", "at least 1"},
                 {"pk = :p", R"("ExclusiveStartKey": {"pk": {"S": "q"}, "sk": {"S": "a"}})", "outside"},
                 {"pk = :p", R"("ExclusiveStartKey": {"pk": {"S": "p"}})", "exactly pk and sk"},
                 {"pk = :p", R"("IndexName": "Local", "FilterExpression": "x = :2")", "does not project x"},
                 {"g = :g", global + R"("ConsistentRead": true)", "consistent"},
                 {"g = :g", global + R"("ProjectionExpression": "y")", "does not project y"},
                 {"g = :g", global + R"("Select": "ALL_ATTRIBUTES")", "ALL_ATTRIBUTES"},
                 {"g = :g AND pk = :p AND sk = :b", R"("IndexName": "Multi")", "must test n with ="},
                 {"g = :g AND pk = :p AND n > :2 AND sk = :b", R"("IndexName": "Multi")",
                  "must test n with ="}}) {
            const Value response = db.query(condition, more);
            COMPARE_TEXT(response["error"].bytes(), "ValidationException");
            VERIFY_CONTAINS(response["message"].text(), cause);
        }
    }

    void writesARequestThatReadsBackAlike() {
        const Database db;
        const Chart& chart = db.engine().chart();
        const Value json = parseJson(Database::requestOf(R"j("KeyConditionExpression": "pk = :p", "Limit": 3,
            "FilterExpression": "NOT (#a.f[1] = :2 OR size(#b) > :9)", "ProjectionExpression": "#a, #b",
            "ScanIndexForward": false, "ExpressionAttributeNames": {"#a": "odd name", "#b": "name"})j"));
        const ReadRequest first = requestFromApi(chart, ReadOperation::Query, json);
        const ReadRequest second = requestFromApi(chart, ReadOperation::Query, requestToApi(chart, first));
        QVERIFY(second.keyCondition == first.keyCondition && second.filter == first.filter);
        QVERIFY(second.projection == first.projection && second.descending && second.limit == 3);
    }
};

KEYLOOM_TEST(QueryEngineTest)
#include "query_engine_test.moc"
