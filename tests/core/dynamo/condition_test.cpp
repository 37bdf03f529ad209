#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/json.h"
#include "tests/support/testing.h"

#include <array>
#include <random>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const Value item = parseJson(
    R"({"s": "héllo😀", "n": 10, "t": true, "z": null, "l": [1, "a"], "m": {"a b": [{"c": 2}]}, "size": 3})");

bool holds(const Condition& condition) {
    return evaluate(condition, [](std::string_view name) { return item[name]; });
}

Condition randomCondition(std::mt19937& random, int depth) {
    using Kind = Condition::Kind;
    constexpr std::array tests{"n = 10", "n < 3", "s BETWEEN 'a' AND 'z'", "n IN (1, 2)",
                               "attribute_exists(t)"};
    if (depth == 0 || random() % 4 == 0)
        return parseCondition(tests[random() % tests.size()]);
    Condition condition{std::array{Kind::And, Kind::Or, Kind::Not}[random() % 3]};
    for (auto parts = condition.kind == Kind::Not ? 1 : 1 + random() % 3; parts > 0; --parts)
        condition.parts.push_back(randomCondition(random, depth - 1));
    return condition;
}

const Placeholders placeholders{
    [](std::string_view word) { return std::string(word.substr(word.starts_with('#') ? 1 : 0)); },
    [](std::string_view /*word*/) { return Value::integer(10); }};

} // namespace

class ConditionTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void printsWhatItRead() {
        for (const char* text :
             {"PK = 'ORDER#{orderId}' AND begins_with(SK, 'PRODUCT#')",
              "(a = 1 OR b <> true) AND NOT c IN (null, -1.5)", R"("odd ""name"."and"[2] = 'it''s')",
              "size(a) BETWEEN {from} AND {to}", "NOT (a <= 1 AND contains(b, '{{'))"})
            COMPARE_TEXT(toText(parseCondition(text)), text);
        COMPARE_TEXT(toText(parseCondition("a=1.0 and(not b>=2)")), "a = 1 AND NOT b >= 2");
        QVERIFY(parseCondition(" ").isEmpty());
    }

    void printingKeepsTheMeaning() {
        std::mt19937 random(1);
        for (int round = 0; round < 2000; ++round) {
            const Condition condition = randomCondition(random, 4);
            const std::string text = toText(condition);
            QVERIFY2(holds(parseCondition(text)) == holds(condition), text.c_str());
            COMPARE_TEXT(toText(parseCondition(text)), text);
        }
    }

    void evaluatesAsDynamoDbDoes() {
        for (const char* text :
             {"n > 9", "n BETWEEN 10 AND 10", "gone <> 1", "s <> 1", "z = null", "attribute_exists(z)",
              "attribute_not_exists(l[2])", "attribute_type(l, 'L')", "contains(s, 'll')", "contains(l, 1.0)",
              "size(s) = 7", "size(m) = 1", "size = 3", R"(m."a b"[0].c = 2)", "t = true OR n = 1 AND n = 2",
              "NOT n = 1 AND n = 10"})
            QVERIFY2(holds(parseCondition(text)), text);
        for (const char* text : {"gone = gone", "gone < 1", "n = '10'", "n >= '1'", "begins_with(n, '1')",
                                 "size(n) >= 0", "t > false", "contains(m, 'a b')", "s[0] = 'h'"})
            QVERIFY2(!holds(parseCondition(text)), text);
    }

    void explainsSyntaxErrors() {
        for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
                 {"a =", "at the end"},
                 {"a = 'x", "never closed"},
                 {"beginswith(a, 'x')", "Did you mean \"begins_with\""},
                 {"contains(a)", "takes 2 arguments"},
                 {"a BETWEEN 1 OR 2", "Expected AND"},
                 {"a = 2026-01-01", "single quotes"},
                 {"a = 1 b", "Expected AND, OR or the end"},
                 {"a[x] = 1", "a list position"},
                 {std::string(100000, '('), "nested too deeply"}}) {
            const std::string source = text;
            VERIFY_CONTAINS(errorOf([&] { parseCondition(source); }), message);
        }
    }

    void requestsUsePlaceholdersOnly() {
        QVERIFY(holds(parseRequestCondition("((#n = :v) OR (#n < :v))", placeholders)));
        VERIFY_CONTAINS(errorOf([] { parseRequestCondition("((#n = :v))", placeholders); }), "redundant");
        VERIFY_CONTAINS(errorOf([] { parseRequestCondition("#n = 'x'", placeholders); }), "Expected");
        QCOMPARE(parseRequestPaths("#a.b[1], c", placeholders)[0].steps.size(), 2U);
    }
};

KEYLOOM_TEST(ConditionTest)
#include "condition_test.moc"
