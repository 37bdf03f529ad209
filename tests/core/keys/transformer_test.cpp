#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/dynamo/typed_json.h"
#include "core/keys/ids.h"
#include "core/keys/transform.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string table = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [
    {"name": "GSI1", "partitionKey": "G", "sortKey": {"name": "N", "type": "N"}},
    {"name": "Plain", "partitionKey": "city"}, {"name": "Local", "local": true, "sortKey": "L"}]}], )";

Transformer::Outcome outcomeOf(const std::string& entity, const std::string& record, std::size_t entry = 0) {
    const Chart chart = flatten(modelOf(table + R"("entities": [{"name": "E", )" + entity + "}]"));
    return Transformer(chart, chart.entries.at(entry)).transformOne(parseJson(record));
}

/// One attribute of the item, in DynamoDB JSON; "absent"; or the refusal.
std::string shown(const std::string& entity, const std::string& record, std::string_view name) {
    const Transformer::Outcome outcome = outcomeOf(entity, record);
    if (outcome.refusal)
        return outcome.refusal->message;
    return outcome.item[name] ? toJson(toTypedJson(outcome.item[name])) : "absent";
}

std::string recordOf(const std::string& value) {
    return value.empty() ? "{}" : R"({"v": )" + value + '}';
}

/// What a template makes of the attribute v, or the refusal.
std::string keyOf(const std::string& text, const std::string& attribute, const std::string& value) {
    const Transformer::Outcome outcome =
        outcomeOf(R"("keys": {"PK": "p", "SK": ")" + text + R"("}, "attributes": {"v": )" + attribute + '}',
                  recordOf(value));
    return outcome.refusal ? outcome.refusal->message : outcome.item["SK"].text();
}

/// What the item holds of the attribute v.
std::string storedAs(const std::string& attribute, const std::string& value) {
    return shown(R"("id": "x", "attributes": {"v": )" + attribute + '}', recordOf(value), "v");
}

const std::string text = R"("string")";
const std::string integer = R"("integer")";
const std::string timestamp = R"("timestamp")";

} // namespace

class TransformerTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void makesAWholeItem() {
        COMPARE_TEXT(
            toJson(outcomeOf(R"("id": "{a}", "typeValue": "e")", R"({"a": "1", "more": [1.50]})").item),
            R"({"PK":"E#1","SK":"E#1","a":"1","more":[1.5],"Type":"e"})");
    }

    void appliesEveryFilter() {
        COMPARE_TEXT(keyOf("{v|lower}{{{v|upper}}}", text, R"("Éa")"), "éa{ÉA}");
        COMPARE_TEXT(keyOf("{v|pad:6} {v|invert:6}", integer, "42"), "000042 999957");
        COMPARE_TEXT(
            keyOf("{v|year} {v|month} {v|day} {v|hour}", timestamp, R"("2026-01-01T01:30:00+02:00")"),
            "2025 2025-12 2025-12-31 2025-12-31T23");
        // FNV-1a of "a" is 0xE40C292C.
        COMPARE_TEXT(keyOf("{v|shard:1000}", text, R"("a")"), "220");
        COMPARE_TEXT(keyOf("{v|lower|shard:1000|pad:4}", text, R"("A")"), "0220");
        VERIFY_CONTAINS(keyOf("{v|pad:2}", integer, "100"), "from 0 to 99");
        VERIFY_CONTAINS(keyOf("{v|invert:2}", integer, "-1"), "from 0 to 99");
        VERIFY_CONTAINS(keyOf("{v|hour}", R"("date")", R"("2026-01-01")"), "has no hour");
    }

    void putsValuesInTheirKeyForm() {
        const std::string time = R"("2026-03-31T11:15:00+02:00")";
        COMPARE_TEXT(keyOf("{v}", timestamp, time), "2026-03-31T09:15:00.000Z");
        COMPARE_TEXT(keyOf("{v}", R"({"type": "timestamp", "format": "seconds"})", time),
                     "2026-03-31T09:15:00Z");
        COMPARE_TEXT(keyOf("{v}", R"({"type": "timestamp", "format": "epochSeconds"})", time), "1774948500");
        COMPARE_TEXT(storedAs(timestamp, time), R"({"S":)" + time + '}');
        VERIFY_CONTAINS(keyOf("{v}", timestamp, R"("2026-03-31T09:15:00.0001Z")"),
                        "finer than the milliseconds");
        COMPARE_TEXT(keyOf("{v}", R"("uuid")", R"("ABCDEF01-0000-4000-8000-000000000000")"),
                     "abcdef01-0000-4000-8000-000000000000");
        COMPARE_TEXT(keyOf("n{v}", R"("number")", "1.50e1"), "n15");
        COMPARE_TEXT(
            shown(R"("id": "{v}", "attributes": {"v": {"ignoreCase": true}})", R"({"v": "Ab"})", "PK"),
            R"({"S":"E#ab"})");
    }

    void guardsKeys() {
        VERIFY_CONTAINS(keyOf("x{v}", text, R"("a#b")"), "holds the delimiter");
        COMPARE_TEXT(keyOf("{v}", text, R"("a#b")"), "a#b");
        COMPARE_TEXT(keyOf("x{v}", R"({"freeText": true})", R"("a#b")"), "xa#b");
        VERIFY_CONTAINS(keyOf("{v}", text, R"("")"), "SK would be empty");
        VERIFY_CONTAINS(keyOf("x{v}", text, ""), "v is required");
        VERIFY_CONTAINS(keyOf("x{v}", R"({"optional": true})", "null"), "the table key SK needs it");
        VERIFY_CONTAINS(keyOf("x{v}", R"("any")", "[1]"), "can't go into a template");
    }

    void checksTypes() {
        COMPARE_TEXT(storedAs(integer, "12345678901234567890123456789012345678"),
                     R"({"N":"12345678901234567890123456789012345678"})");
        COMPARE_TEXT(storedAs(R"("binary")", R"("AP8Q")"), R"({"B":"AP8Q"})");
        COMPARE_TEXT(storedAs(R"("numberSet")", "[1.0, 2]"), R"({"NS":["1","2"]})");
        COMPARE_TEXT(storedAs(R"("binarySet")", R"(["AA=="])"), R"({"BS":["AA=="]})");
        COMPARE_TEXT(storedAs(R"("any")", "null"), R"({"NULL":true})");
        for (const char* type : {"string", "integer", "boolean", "binary", "date", "timestamp", "uuid",
                                 "ulid", "ksuid", "list", "map", "stringSet", "numberSet", "binarySet"})
            VERIFY_CONTAINS(storedAs('"' + std::string(type) + '"', "1.5"), "v is 1.5, but must be");
        VERIFY_CONTAINS(storedAs(R"("stringSet")", R"(["a", "a"])"), "repeats a member");
        VERIFY_CONTAINS(storedAs(R"("stringSet")", "[]"), "empty set");
        VERIFY_CONTAINS(storedAs(R"("map")", R"({"n": 1e200})"), "outside DynamoDB's range");
    }

    void checksDomains() {
        VERIFY_CONTAINS(storedAs(R"({"values": ["a", "b"]})", R"("A")"), "must be a or b");
        COMPARE_TEXT(storedAs(R"({"values": ["a"], "ignoreCase": true})", R"("A")"), R"({"S":"A"})");
        COMPARE_TEXT(storedAs(R"({"type": "integer", "min": 9, "max": 10})", "10"), R"({"N":"10"})");
        VERIFY_CONTAINS(storedAs(R"({"type": "integer", "max": 9})", "10"), "above its maximum");
        VERIFY_CONTAINS(
            storedAs(R"({"type": "timestamp", "min": "2026-01-01T00:00Z"})", R"("2026-01-01T00:30+01:00")"),
            "below its minimum");
        COMPARE_TEXT(storedAs(R"({"maxLength": 2})", R"("éé")"), R"({"S":"éé"})");
        VERIFY_CONTAINS(storedAs(R"({"maxLength": 2})", R"("abc")"), "above its limit of 2");
    }

    void fillsInValues() {
        COMPARE_TEXT(storedAs(R"({"default": "d"})", ""), R"({"S":"d"})");
        COMPARE_TEXT(storedAs(R"({"optional": true})", ""), "absent");
        COMPARE_TEXT(storedAs(R"({"optional": true})", "null"), R"({"NULL":true})");
        COMPARE_TEXT(storedAs(R"({"stored": false})", R"("x")"), "absent");
        COMPARE_TEXT(storedAs(R"({"generate": "uuid"})", R"("given")"), R"({"S":"given"})");
        QVERIFY(isUlid(keyOf("{v}", R"({"type": "ulid", "generate": "ulid"})", "")));
        VERIFY_CONTAINS(storedAs(R"({"type": "timestamp", "generate": "now"})", ""), R"({"S":"2)");
        VERIFY_CONTAINS(storedAs(R"({"type": "integer", "generate": "nowMillis"})", ""), R"({"N":")");
        VERIFY_CONTAINS(
            storedAs(R"({"type": "timestamp", "format": "epochSeconds", "generate": "nowSeconds"})", ""),
            R"({"N":")");
        const std::string computed =
            R"("id": "x", "attributes": {"v": {"template": "{w|upper}!"}, "w": {"template": "{a} {b}"}})";
        COMPARE_TEXT(shown(computed, R"({"a": "x", "b": "y"})", "v"), R"({"S":"X Y!"})");
        const std::string paired =
            R"("id": "x", "attributes": {"v": {"optional": true}, "w": {"presentWith": "v"}})";
        COMPARE_TEXT(shown(paired, "{}", "w"), "absent");
        VERIFY_CONTAINS(shown(paired, R"({"v": "x"})", "w"), "present exactly when v is");
    }

    void leavesSparseKeysOut() {
        const std::string entity = R"("id": "x", "attributes": {"n": {"type": "number", "optional": true}},
            "keys": {"G": "g", "N": "{n}"}, "when": {"GSI1": "state <> 'closed'"})";
        COMPARE_TEXT(shown(entity, R"({"n": 1.50})", "N"), R"({"N":"1.5"})");
        COMPARE_TEXT(shown(entity, R"({"n": null})", "N"), "absent");
        COMPARE_TEXT(shown(entity, R"({"n": 1, "state": "closed"})", "G"), "absent");
    }

    void picksTheFirstCaseThatHolds() {
        const std::string entity = R"-("id": "x", "attributes": {"at": "timestamp"}, "keys": {"G": [
            {"when": "begins_with(at, '2026-03-31T09:15')", "template": "minute"},
            {"when": "at < '2026-01-01T00:00Z'", "template": "old"}]})-";
        COMPARE_TEXT(shown(entity, R"({"at": "2026-03-31T09:15:30Z"})", "G"), R"({"S":"minute"})");
        COMPARE_TEXT(shown(entity, R"({"at": "2026-01-01T00:30+01:00"})", "G"), R"({"S":"old"})");
        COMPARE_TEXT(shown(entity, R"({"at": "2027-01-01T00:00Z"})", "G"), "absent");
    }

    void indexesPlainAttributes() {
        COMPARE_TEXT(shown(R"("id": "x")", R"({"city": "Oslo"})", "city"), R"({"S":"Oslo"})");
        COMPARE_TEXT(shown(R"("id": "x")", R"({"city": null})", "city"), "absent");
        VERIFY_CONTAINS(shown(R"("id": "x")", R"({"city": ""})", "city"), "would be empty");
        VERIFY_CONTAINS(shown(R"("id": "x")", R"({"N": "many"})", "N"), "a number is needed");
        COMPARE_TEXT(
            shown(R"("id": "x", "attributes": {"L": "timestamp"})", R"({"L": "2026-01-01 00:00"})", "L"),
            R"({"S":"2026-01-01T00:00:00.000Z"})");
    }

    void refusesKeysThatDifferFromTheChart() {
        COMPARE_TEXT(shown(R"("id": "x")", R"({"PK": "E#x", "Type": "E"})", "PK"), R"({"S":"E#x"})");
        VERIFY_CONTAINS(shown(R"("id": "x")", R"({"SK": "other"})", "SK"), R"(but the chart gives "E#x")");
        VERIFY_CONTAINS(shown(R"("id": "x")", R"({"Type": "F"})", "Type"), R"(but the chart gives "E")");
        const std::string declared = R"("id": "x", "attributes": {"city": "string"}, "keys": {"city": ")";
        VERIFY_CONTAINS(shown(declared + R"(Oslo"})", R"({"city": "Rome"})", "city"),
                        R"(the chart gives "Oslo")");
        COMPARE_TEXT(shown(declared + R"({city|lower}"})", R"({"city": "Rome"})", "city"), R"({"S":"rome"})");
    }

    void makesAMarkerForAUniqueValue() {
        const std::string entity =
            R"("id": "{a}", "attributes": {"mail": {"unique": true, "optional": true, "ignoreCase": true}})";
        const Value marker = outcomeOf(entity, R"({"a": "1", "mail": "A#b", "more": 1})", 1).item;
        COMPARE_TEXT(
            toJson(marker),
            R"({"PK":"UniqueEMail#a#b","SK":"UniqueEMail#a#b","a":"1","mail":"A#b","Type":"UniqueEMail"})");
        const Transformer::Outcome none = outcomeOf(entity, R"({"a": "1"})", 1);
        QVERIFY(!none.item && !none.refusal);
    }

    void holdsToDynamoDbsLimits() {
        const auto filler = [](std::size_t bytes) { return '"' + std::string(bytes, 'x') + '"'; };
        QCOMPARE(keyOf("{v}", text, filler(1024)).size(), 1024U);
        VERIFY_CONTAINS(keyOf("{v}", text, filler(1025)), "SK would be 1025 bytes long");
        VERIFY_CONTAINS(shown(R"("id": "x")", R"({"city": )" + filler(2049) + '}', "city"),
                        "DynamoDB allows 2048");
        // PK, SK and Type take 5 bytes each, and the name v takes 1.
        QCOMPARE(itemSize(outcomeOf(R"("id": "x")", recordOf(filler(409'584))).item), 409'600U);
        VERIFY_CONTAINS(storedAs(text, filler(409'585)), "would be 409601 bytes");
        VERIFY_CONTAINS(shown(R"("id": "x", "keys": {"L": "l"})", recordOf(filler(205'000)), "v"),
                        "with its local index");
    }

    void readsTypedText() {
        const auto read = [](AttributeType type, std::string_view typed) {
            return toJson(valueFromText({.type = type}, typed));
        };
        COMPARE_TEXT(read(AttributeType::String, " 007"), R"(" 007")");
        COMPARE_TEXT(read(AttributeType::Integer, " 007"), "7");
        COMPARE_TEXT(read(AttributeType::Integer, "seven"), R"("seven")");
        COMPARE_TEXT(read(AttributeType::Boolean, "TRUE"), "true");
        COMPARE_TEXT(read(AttributeType::StringSet, R"(["a"])"), R"(["a"])");
    }
};

KEYLOOM_TEST(TransformerTest)
#include "transformer_test.moc"
