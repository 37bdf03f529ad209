#include "core/dynamo/json.h"
#include "core/dynamo/typed_json.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

std::string faultIn(std::string_view text) {
    return errorOf([&] { parseJson(text); });
}

std::string loosely(std::string_view text) {
    return toJson(toTypedJson(fromLooseTypedJson(parseJson(text))));
}

} // namespace

class JsonTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void keepsOrderAndSpelling() {
        const std::string text =
            R"({"z":1.50,"a":[12345678901234567890123456789012345678,-1E+2,null,true],"":{}})";
        COMPARE_TEXT(toJson(parseJson(text)), text);
        COMPARE_TEXT(toJson(parseJson(toPrettyJson(parseJson(text)))), text);
    }

    void escapesAByteWhereverItStands() {
        for (std::size_t length = 1; length < 20; ++length) {
            for (std::size_t place = 0; place < length; ++place) {
                for (const char special : {'"', '\\', '\n', '\0', '\x1F', '\x7F'}) {
                    std::string text(length, 'a');
                    text[place] = special;
                    QVERIFY(parseJson(toJson(ValueView::string(text))).bytes() == text);
                }
            }
        }
        const std::string longText(70000, 'x');
        QVERIFY(parseJson(toJson(Value::map({{longText, ValueView::string(longText)}})))[longText].bytes() ==
                longText);
    }

    void namesThePlaceOfAFault() {
        VERIFY_CONTAINS(faultIn("{\n  \"é\": x}"), "line 2, column 8: not valid JSON");
        VERIFY_CONTAINS(faultIn("{\"a\": [1,\n2"), "line 2, column 2: the JSON stops before its end");
        VERIFY_CONTAINS(faultIn(" \n"), "there is nothing here");
        VERIFY_CONTAINS(faultIn("{} {}"), "line 1, column 4");
        VERIFY_CONTAINS(faultIn(R"({"a": [0, {"b": 1, "b": 2}]})"), "$.a[1].b: this field is given twice");
        VERIFY_CONTAINS(faultIn(std::string(100000, '[')), "limit of 256 levels");
        VERIFY_CONTAINS(faultIn(std::string("{}\0{}", 5)), "line 1, column 3");
    }

    void typedJsonGoesBothWays() {
        const std::string text =
            R"({"M":{"s":{"S":""},"n":{"N":"1.5"},"b":{"B":"AP8Q"},"t":{"BOOL":false},"0":{"NULL":true},)"
            R"("l":{"L":[{"SS":["a"]},{"NS":["1","2"]},{"BS":["AA=="]}]}}})";
        ByteBuffer out;
        appendTypedJson(out, fromTypedJson(parseJson(text)));
        COMPARE_TEXT(out.str(), text);
        COMPARE_TEXT(loosely(text), text);
    }

    void strictReadingRefusesWhatDynamoDbDoes() {
        for (const char* text :
             {R"("a")", R"({"N": 1})", R"({"N": " 1"})", R"({"S": "a", "N": "1"})", R"({"SS": []})",
              R"({"NS": ["1", "1.0"]})", R"({"NULL": false})", R"({"B": "!"})", R"({"L": [1]})", "{}"})
            QVERIFY2(errorOf([&] { fromTypedJson(parseJson(text)); }) != "no error", text);
    }

    void looseReadingMakesSenseOfHandEdits() {
        COMPARE_TEXT(loosely(R"({"N": 6})"), R"({"N":"6"})");
        COMPARE_TEXT(loosely(R"({"N": " 61.00"})"), R"({"N":"61"})");
        COMPARE_TEXT(loosely(R"({"N": "many"})"), R"({"S":"many"})");
        COMPARE_TEXT(loosely(R"({"M": {"a": "x", "b": {"c": {"N": "1"}}}})"),
                     R"({"M":{"a":{"S":"x"},"b":{"M":{"c":{"N":"1"}}}}})");
        COMPARE_TEXT(loosely(R"({"M": {"L": [{"S": "a"}]}})"), R"({"L":[{"S":"a"}]})");
        COMPARE_TEXT(loosely(R"({"M": {"S": {"N": "1"}}})"), R"({"M":{"S":{"N":"1"}}})");
    }
};

KEYLOOM_TEST(JsonTest)
#include "json_test.moc"
