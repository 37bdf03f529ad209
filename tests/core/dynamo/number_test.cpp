#include "core/dynamo/json.h"
#include "core/dynamo/number.h"
#include "core/dynamo/semantics.h"
#include "tests/support/testing.h"

#include <random>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

std::string stored(std::string_view text) {
    std::string_view fault;
    const Value value = storedForm({Type::Number, text}, fault);
    return value ? value.text() : std::string(fault);
}

Value setOf(Type type, std::string_view json) {
    return {type, parseJson(json).text()};
}

} // namespace

class NumberTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void normalises() {
        for (const auto& [given, wanted] :
             std::vector<std::pair<std::string, std::string>>{{"0042.1200", "42.12"},
                                                              {"+3", "3"},
                                                              {"1.0", "1"},
                                                              {"1e3", "1000"},
                                                              {".123", "0.123"},
                                                              {"-0", "0"},
                                                              {"-12E-4", "-0.0012"},
                                                              {"0e999", "0"},
                                                              {std::string(38, '9'), std::string(38, '9')},
                                                              {"1E-130", "0." + std::string(129, '0') + '1'},
                                                              {"9.9E+125", "99" + std::string(124, '0')}})
            COMPARE_TEXT(stored(given), wanted);
    }

    void refusesWhatDynamoDbDoes() {
        for (const char* text : {"", "NaN", "Infinity", " 1", "1 ", "1e", "-", ".", "0x10", "1,5"})
            COMPARE_TEXT(stored(text), "is not a number");
        VERIFY_CONTAINS(stored(std::string(39, '1')), "38 significant digits");
        for (const char* text : {"1E126", "9E-131", "1e99999999999999999999"})
            VERIFY_CONTAINS(stored(text), "outside DynamoDB's range");
    }

    void hasTheMeasuredSizes() {
        const std::vector<std::pair<std::size_t, std::vector<const char*>>> measured{
            {1, {"0", "-0"}},
            {2, {"1", "12", "15", "0042", "100", "0.15", "0.0000001", "1E125", "1E-100"}},
            {3, {"123", "1234", "1010", "1.5", "1.2", "1.200", "-42"}},
            {4, {"1.234", "123456", "100.5"}},
            {5, {"3.14159"}},
            {20, {"12345678901234567890123456789012345678"}}};
        for (const auto& [bytes, texts] : measured)
            for (const char* text : texts)
                QVERIFY2(storedSize(Value::number(text)) == bytes, text);
    }

    void ordersAsIntegersDoAtAnyScale() {
        std::mt19937 random(1);
        const auto draw = [&] {
            std::int64_t number = static_cast<std::int64_t>(random() % 401) - 200;
            for (auto zeros = random() % 5; zeros > 0; --zeros)
                number *= 10;
            return number;
        };
        for (int round = 0; round < 20000; ++round) {
            const std::string scale = 'e' + std::to_string(static_cast<int>(random() % 249) - 130);
            const std::int64_t left = draw();
            const std::int64_t right = draw();
            const Number a = *Number::parse(std::to_string(left) + scale);
            const Number b = *Number::parse(std::to_string(right) + scale);
            QVERIFY((a <=> b) == (left <=> right));
            QVERIFY((a.sortKey() <=> b.sortKey()) == (left <=> right));
            QVERIFY(Number::parse(a.text()) == a);
        }
        const std::string digits(37, '1');
        QVERIFY(compareValues(Value::number(digits + '2'), Value::number(digits + '3')) < 0);
    }

    void ordersTextByUtf8Bytes() {
        QVERIFY(compareValues(ValueView::string("～"), ValueView::string("😀")) < 0);
        QVERIFY(compareValues(ValueView::string("z"), ValueView::string("é")) < 0);
        QVERIFY(compareValues({Type::Binary, "\x7F"}, {Type::Binary, "\x80"}) < 0);
        QVERIFY(compareValues(ValueView::string("1"), Value::integer(1)) == std::partial_ordering::unordered);
    }

    void comparesMapsAndSetsInAnyOrder() {
        QVERIFY(equalValues(parseJson(R"({"a": 1.0, "b": [2]})"), parseJson(R"({"b": [2], "a": 1})")));
        QVERIFY(!equalValues(parseJson("[1, 2]"), parseJson("[2, 1]")));
        QVERIFY(equalValues(setOf(Type::NumberSet, "[1, 2]"), setOf(Type::NumberSet, "[2.0, 1]")));
        QVERIFY(!equalValues({}, {}));
    }

    void measuresItems() {
        QCOMPARE(itemSize(parseJson(R"({"é": "😀", "t": true, "n": null})")), 10U);
        QCOMPARE(storedSize(parseJson(R"(["ab", 1, []])")), 3U + 3 + 3 + 4);
        QCOMPARE(storedSize(parseJson(R"({"ab": "c"})")), 3U + 1 + 2 + 1);
        QCOMPARE(storedSize(setOf(Type::StringSet, R"(["ab", "c"])")), 3U);
    }

    void limitsNestingAndSets() {
        std::string_view fault;
        const auto nested = [](std::size_t depth) {
            return parseJson(std::string(depth, '[') + '1' + std::string(depth, ']'));
        };
        QVERIFY(storedForm(nested(31), fault));
        QVERIFY(!storedForm(nested(32), fault));
        QVERIFY(!storedForm(setOf(Type::NumberSet, "[1, 1.0]"), fault));
        QVERIFY(!storedForm(setOf(Type::StringSet, "[]"), fault));
    }
};

KEYLOOM_TEST(NumberTest)
#include "number_test.moc"
