#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/dynamo/typed_json.h"
#include "core/formats/table_json.h"
#include "core/query/api_response.h"
#include "core/support/text.h"
#include "tests/support/dice.h"
#include "tests/support/test_server.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

#include <set>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

using Server = TestServer::Kind;

const std::vector<std::string> texts{"a", "a#1", "a#10", "a#9", "a b", "ab", "B", "b", "z$", "é", "～", "😀"};
/// dynalite sorts keys by UTF-8 bytes, but compares by UTF-16 units, so no request names the last two.
constexpr std::size_t comparableTexts = 10;
const std::vector<std::string> numbers{"-10", "-1.5", "0",  "0.5",
                                       "2",   "9",    "10", "12345678901234567890123456789"};
const std::vector<std::string> binaries{"AA==", "AAE=", "fw==", "gA==", "/w==", "/wA="};

Value typed(std::string_view tag, const std::string& text) {
    return Value::map({{tag, ValueView::string(text)}});
}

Value keyValue(Dice& dice, const KeyAttribute& key, bool isPartition, std::size_t most = comparableTexts) {
    const auto& choices = key.type == Type::String ? texts : key.type == Type::Number ? numbers : binaries;
    return typed(tagOf(key.type), choices[dice.below(isPartition ? 3 : std::min(most, choices.size()))]);
}

Value scalar(Dice& dice) {
    return dice.oneIn(2) ? typed("S", texts[dice.below(comparableTexts)]) : typed("N", dice.pick(numbers));
}

Value anyValue(Dice& dice) {
    if (!dice.oneIn(3))
        return scalar(dice);
    return parseJson(
        dice.pick({R"({"BOOL": true})", R"({"NULL": true})", R"({"SS": ["a", "b"]})", R"({"NS": ["2", "9"]})",
                   R"({"L": [{"S": "a"}, {"N": "2"}]})", R"({"M": {"f": {"N": "9"}}})", R"({"B": "AAE="})"}));
}

/// Only moto has multi-attribute keys. Its 5.1 releases sort binary values as base64, and mangle them in a
/// projection, so only dynalite gets those.
Model designFor(Server server) {
    return modelOf(
        fmt::format(R"("tables": [{{"name": "Things", "partitionKey": "pk", "sortKey": "sk", "indexes": [
        {{"name": "ByNumber", "partitionKey": "g", "sortKey": {{"name": "n", "type": "N"}}, "projection": ["x"]}},
        {{"name": "ByBytes", "partitionKey": {{"name": "h", "type": "N"}}, "sortKey": {{"name": "b", "type": "{}"}}}},
        {{"name": "Nearby", "local": true, "sortKey": "l", "projection": ["x"]}}{}]}}])",
                    server == Server::Dynalite ? "B" : "S",
                    server == Server::Dynalite ? "" : R"(, {"name": "Multi", "partitionKey": ["g", "h"],
                                   "sortKey": ["l", "n"]})"));
}

/// Primary keys repeat, so that some items are overwritten. Index keys don't, as ties have no set order.
std::vector<Value> randomItems(Dice& dice, const TableLayout& table, Server server) {
    std::vector<Value> items;
    std::set<std::string> indexKeys;
    for (int attempt = 0; attempt < 400 && items.size() < 50; ++attempt) {
        Value item = Value::map();
        for (const KeyAttribute& key : table.keys)
            if (key.name.size() == 2 || !dice.oneIn(5))
                item.add(key.name, keyValue(dice, key, key.name == "pk" || key.name == "g" || key.name == "h",
                                            texts.size()));
        for (const char* name : {"x", "y", "name"})
            if (const Value value = anyValue(dice);
                !dice.oneIn(5) && (server == Server::Dynalite || !value["B"]))
                item.add(name, value);
        for (const IndexLayout& index : std::span(table.indexes).subspan(1, 3)) {
            const std::string& sortKey = table.keys[index.sortKey[0]].name;
            const ValueView partition = item[table.keys[index.partitionKey[0]].name];
            if (partition && item[sortKey] &&
                !indexKeys.insert(sortKey + toJson(partition) + toJson(item[sortKey])).second)
                item.set(sortKey, {});
        }
        items.push_back(std::move(item));
    }
    return items;
}

/// Makes one request. It keeps clear of what the server is known to get wrong.
class RequestMaker {
public:
    RequestMaker(Dice& dice, const TableLayout& table, Server server)
        : m_dice(dice), m_table(table), m_strict(server == Server::Dynalite),
          m_operation(dice.oneIn(8)   ? "GetItem"
                      : dice.oneIn(5) ? "Scan"
                                      : "Query"),
          m_index(
              table.indexes[m_operation == "GetItem" || dice.oneIn(3) ? 0
                                                                      : dice.below(table.indexes.size())]) {}

    Value call() {
        Value request =
            typed("TableName", m_table.name).add("ReturnConsumedCapacity", ValueView::string("TOTAL"));
        const auto addText = [&](const char* name, const std::string& text) {
            request.add(name, ValueView::string(text));
        };
        if (!m_index.isTable())
            addText("IndexName", slips() ? "Nowhere" : m_index.name);
        if (m_operation == "GetItem")
            request.add("Key", Value::map({{"pk", keyValue(m_dice, m_table.keys[0], true)},
                                           {slips() ? "x" : "sk",
                                            keyValue(m_dice, m_table.keys[slips() ? 3 : 1], false)}}));
        if (m_operation == "Query") {
            addText("KeyConditionExpression", keyCondition());
            request.add("ScanIndexForward", ValueView::boolean(m_dice.oneIn(2)));
            if (m_dice.oneIn(2))
                request.add("Limit",
                            Value::integer(slips() ? 0 : 1 + static_cast<std::int64_t>(m_dice.below(4))));
        }
        if (m_operation != "GetItem" && m_dice.oneIn(2))
            addText("FilterExpression", filter(2));
        if (m_dice.oneIn(4))
            addText("ProjectionExpression", projection());
        else if (m_strict && m_operation != "GetItem" && m_dice.oneIn(6))
            addText("Select", m_dice.pick({"COUNT", "ALL_ATTRIBUTES", "EVERYTHING"}));
        // Both ignore it in a Scan.
        if (m_dice.oneIn(8))
            request.add("ConsistentRead", ValueView::boolean(m_operation != "Scan"));
        if (slips())
            value(scalar(m_dice));
        request.add("ExpressionAttributeNames", m_names).add("ExpressionAttributeValues", m_values);
        return typed("operation", m_operation).add("request", request);
    }

private:
    bool slips() { return m_strict && m_dice.oneIn(40); }

    std::string name(const std::string& attribute) {
        if (attribute == "name" ? slips() : m_dice.oneIn(2))
            return attribute;
        m_names.set('#' + attribute, ValueView::string(attribute));
        return '#' + attribute;
    }

    std::string value(const Value& content) {
        const std::string alias = fmt::format(":v{}", m_values.count());
        m_values.add(alias, content);
        return slips() ? ":undefined" : alias;
    }

    std::string between(const std::string& subject, Value low, Value high) {
        const auto order = compareValues(fromTypedJson(low), fromTypedJson(high));
        if (order > 0 && !slips())
            std::swap(low, high);
        if (order == std::partial_ordering::unordered && !slips())
            high = low;
        const std::string first = value(low);
        return fmt::format("{} BETWEEN {} and {}", subject, first, value(high));
    }

    std::string keyTest(const KeyAttribute& key, bool isPartition, bool isEquality) {
        const std::string subject = name(slips() ? "y" : key.name);
        const Value first = slips() ? scalar(m_dice) : keyValue(m_dice, key, isPartition);
        const std::size_t form = isEquality && !slips() ? 0 : m_dice.below(6);
        if (form == 0)
            return subject + " = " + value(first);
        if (form == 1)
            return between(subject, first, keyValue(m_dice, key, false));
        if (form == 2 && (m_strict || key.type == Type::String))
            return fmt::format("begins_with({}, {})", subject, value(first));
        const std::string comparator = slips() ? " <> " : m_dice.pick({" < ", " <= ", " > ", " >= "});
        return form == 3 && m_strict ? value(first) + comparator + subject
                                     : subject + comparator + value(first);
    }

    std::string keyCondition() {
        std::vector<std::string> clauses;
        clauses.reserve(m_index.keys().size());
        for (const std::size_t key : m_index.partitionKey)
            clauses.push_back(keyTest(m_table.keys[key], true, true));
        const std::size_t tested = m_dice.below(m_index.sortKey.size() + 1);
        const bool leavesGap = tested == 2 && m_dice.oneIn(6);
        for (std::size_t i = leavesGap ? 1 : 0; i < tested; ++i)
            clauses.push_back(keyTest(m_table.keys[m_index.sortKey[i]], false, i + 1 < tested));
        // moto fails on a BETWEEN that comes first.
        if (m_strict && m_dice.oneIn(4))
            std::ranges::reverse(clauses);
        return join(clauses, slips() ? " OR " : " AND ");
    }

    bool seesEverything() const { return m_index.projection.kind == Projection::Kind::All; }

    std::string path() {
        const std::string head = name(slips()            ? "sk"
                                      : seesEverything() ? m_dice.pick({"x", "y", "name"})
                                                         : "x");
        return m_strict && m_dice.oneIn(5) ? head + m_dice.pick({".f", "[0]", "[1]"}) : head;
    }

    std::string test() {
        const std::string subject = path();
        // moto compares values of different types as Python does.
        switch (m_dice.below(m_strict ? 9 : 4)) {
        case 0: {
            // To dynalite, no list or map equals another.
            const Value other = m_strict ? anyValue(m_dice) : scalar(m_dice);
            const std::string comparator = m_dice.pick({" = ", " <> "});
            return subject + comparator + value(other["L"] || other["M"] ? scalar(m_dice) : other);
        }
        case 1:
            return m_dice.pick({"attribute_exists(", "attribute_not_exists("}) + subject + ')';
        case 2:
            return fmt::format("attribute_type({}, {})", subject,
                               value(typed("S", slips() ? "TEXT" : m_dice.pick({"S", "N", "L", "NULL"}))));
        case 3: {
            const std::string first = value(scalar(m_dice));
            return fmt::format("{} IN ({}, {})", subject, first, value(scalar(m_dice)));
        }
        case 4: {
            const Value low = scalar(m_dice);
            return between(subject, low, scalar(m_dice));
        }
        case 5:
            return fmt::format("begins_with({}, {})", subject,
                               value(slips() ? typed("N", "1") : typed("S", m_dice.pick(texts))));
        case 6:
            return fmt::format("contains({}, {})", subject, value(scalar(m_dice)));
        case 7:
            return fmt::format("size({}) >= {}", subject, value(typed("N", "2")));
        default: {
            const std::string comparator = m_dice.pick({" < ", " <= ", " > ", " >= "});
            return subject + comparator + value(scalar(m_dice));
        }
        }
    }

    std::string filter(int depth) {
        if (depth == 0 || m_dice.oneIn(2))
            return slips() ? "((" + test() + "))" : test();
        const std::string first = filter(depth - 1);
        if (m_dice.oneIn(4))
            return "NOT (" + first + ')';
        const std::string both = first + m_dice.pick({" AND ", " or "});
        return depth == 1 && m_dice.oneIn(2) ? both + "NOT " + test() : both + filter(depth - 1);
    }

    std::string projection() {
        const std::string first = path();
        return first + ", " + (m_strict && m_dice.oneIn(2) ? path() : name("pk"));
    }

    Dice& m_dice;
    const TableLayout& m_table;
    bool m_strict;
    std::string m_operation;
    const IndexLayout& m_index;
    Value m_names;
    Value m_values;
};

/// Names and set members sorted, so that equal items have equal text.
std::string canonical(ValueView item) {
    std::vector<std::string> fields;
    for (const Field& field : item.fields()) {
        const Value value = fromTypedJson(field.value);
        const std::string name = fmt::format("{}:{}=", field.name, tagOf(value.type()));
        if (!isSet(value.type()))
            fields.push_back(name + toJson(toTypedJson(value)));
        else
            for (const ValueView member : value.elements())
                fields.push_back(name + toJson(member));
    }
    std::ranges::sort(fields);
    return '{' + join(fields, " ") + '}';
}

/// What both sides must agree on.
std::string essenceOf(ValueView call, ValueView response, Server server) {
    if (response["error"] || response["__type"])
        return "rejected";
    std::vector<std::string> items;
    for (const ValueView item : response["Items"].elements())
        items.push_back(canonical(item));
    if (call["operation"].bytes() == "Scan")
        std::ranges::sort(items);
    std::string text = fmt::format("{}{} count {}", join(items, ", "), canonical(response["Item"]),
                                   response["Count"].bytes());
    if (server == Server::Moto)
        return text;
    text += fmt::format(" of {} last {}", response["ScannedCount"].bytes(),
                        canonical(response["LastEvaluatedKey"]));
    if (!call["request"]["IndexName"] && response["ScannedCount"].bytes() != "0")
        text += " units " + response["ConsumedCapacity"]["CapacityUnits"].text();
    return text;
}

struct Tally {
    std::size_t rejected = 0;
    std::size_t withItems = 0;
    std::size_t laterPages = 0;
    std::vector<std::string> disagreements;
};

Tally compareWith(Server kind, int requests) {
    Dice dice(7);
    TestServer server(kind);
    Model model = designFor(kind);
    const TableLayout table = TableLayout::of(model.tables[0]);
    if (const Value created = server.call("CreateTable", createTableRequest(model.tables[0]));
        created["__type"])
        throw Error(toJson(created));
    const Value tableName = typed("TableName", table.name);
    if (!QTest::qWaitFor([&] {
            return server.call("DescribeTable", tableName)["Table"]["TableStatus"].bytes() == "ACTIVE";
        }))
        throw Error("The table never became active.");
    const std::vector<Value> items = randomItems(dice, table, kind);
    for (const Value& item : items)
        server.call("PutItem", Value(tableName).add("Item", item));
    model.tables[0].items = RecordSet::of(items);
    const ItemStore store(model);
    const QueryEngine engine(store);

    Tally tally;
    for (int i = 0; i < requests; ++i) {
        Value call = RequestMaker(dice, table, kind).call();
        for (int page = 0; page < 3; ++page) {
            ByteBuffer answer;
            answerCall(engine, toJson(call), answer);
            const Value ours = parseJson(answer.view());
            const Value theirs = server.call(call["operation"].bytes(), call["request"]);
            if (essenceOf(call, ours, kind) != essenceOf(call, theirs, kind))
                tally.disagreements.push_back(
                    fmt::format("{}\n ours   {}\n theirs {}", toJson(call), toJson(ours), toJson(theirs)));
            tally.rejected += ours["error"] ? 1 : 0;
            tally.withItems += ours["Items"].count() > 0 ? 1 : 0;
            if (!ours["LastEvaluatedKey"])
                break;
            ++tally.laterPages;
            call.set("request", Value(call["request"]).set("ExclusiveStartKey", ours["LastEvaluatedKey"]));
        }
    }
    return tally;
}

} // namespace

class DifferentialTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void agreesWithServer_data() {
        QTest::addColumn<int>("server");
        QTest::addColumn<int>("requests");
        QTest::newRow("dynalite") << static_cast<int>(Server::Dynalite) << 1500;
        QTest::newRow("moto") << static_cast<int>(Server::Moto) << 250;
    }

    void agreesWithServer() {
        QFETCH(int, server);
        QFETCH(int, requests);
        if (const std::string why = TestServer::whyAbsent(static_cast<Server>(server)); !why.empty())
            QSKIP(why.c_str());
        Tally tally;
        const std::string failure =
            errorOf([&] { tally = compareWith(static_cast<Server>(server), requests); });
        QVERIFY2(failure == "no error", failure.c_str());
        for (const std::string& disagreement :
             std::span(tally.disagreements).first(std::min<std::size_t>(12, tally.disagreements.size())))
            qWarning("%s", disagreement.c_str());
        QCOMPARE(tally.disagreements.size(), 0U);
        QVERIFY(tally.rejected > 5 && tally.withItems > 50 && tally.laterPages > 20);
    }
};

KEYLOOM_TEST(DifferentialTest)
#include "differential_test.moc"
