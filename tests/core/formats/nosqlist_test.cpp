#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/formats/chart_text.h"
#include "core/formats/nosqlist.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

#include <sstream>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

LoadedModel imported(const std::string& text) {
    return importNosqlist(parseJson(text));
}

/// The chart, then any problems with it.
std::string chartOf(const Model& model) {
    const Chart chart = flatten(parseModel(modelToText(model)).model);
    std::string text;
    for (const std::vector<std::string>& row : chartRows(chart))
        text += join(row, ",") + '\n';
    for (const Problem& problem : chart.problems)
        text += problem.message;
    return text;
}

std::string schema(const std::string& name, const std::string& more = "") {
    return R"({"$name": ")" + name + R"(", "$key": "{)" + toLower(name) + "}\"" + more + '}';
}

std::string relation(const std::string& name, const std::string& child, const std::string& hash = "PK",
                     const std::string& range = "SK") {
    return ", \"" + name + R"(": {"schema": )" + child + R"(, "key": {"hash": ")" + hash +
           R"(", "range": ")" + range + "\"}}";
}

} // namespace

class NosqlistTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void givesTheLibrarysCharts() {
        std::istringstream lines(readTextFile(sourcePath("tests/data/nosqlist-trees.jsonl")));
        std::size_t trees = 0;
        std::size_t pins = 0;
        for (std::string line; std::getline(lines, line); ++trees) {
            const Value json = parseJson(line);
            QVERIFY(isNosqlist(json["input"]));
            const Model model = parseModel(modelToText(importNosqlist(json["input"]).model)).model;
            const Chart chart = flatten(model);
            QVERIFY2(chart.problems.empty() && equalValues(chartJson(chart), json["chart"]), line.c_str());
            QVERIFY(model.links.size() + 1 >= model.entities.size());
            // The trees write GSI4's keys by hand.
            for (const Entity& entity : model.entities)
                for (const Pin& pin : entity.keys)
                    pins += pin.name.starts_with("GSI4") ? 0 : 1;
        }
        QCOMPARE(trees, 60U);
        QVERIFY(pins <= 13);
    }

    void followsTheConfig() {
        const Model model =
            imported(R"({"config": {"nameKey": "n", "schemaKeyAttr": "k", "headerKey": "h", "delimiter": "/"},
            "requiredKey": {"hash": "p", "range": "s"}, "collection": {"n": "A", "k": "{a}",
            "bs": {"schema": {"n": "B", "k": "{b}"}, "key": {"hash": "p", "range": "s"}, "h": "{c}", "n": "b"}}})")
                .model;
        COMPARE_TEXT(chartOf(model), "Entity,p,s\nA,A/{a},A/{a}\nB,A/{c},b/{b}\n");
        QVERIFY(model.entities[1].keys.empty());
    }

    void keepsPlainAttributes() {
        const Model model =
            imported(schema("A", R"(, "SK": "META}", "Title": "{t}!", "t": "{t}", "Type": "x", "v": 2)"))
                .model;
        COMPARE_TEXT(chartOf(model), "Entity,PK,SK\nA,A#{a},META}}\n");
        const std::vector<Attribute>& attributes = model.entities[0].attributes;
        QCOMPARE(attributes.size(), 4U);
        QVERIFY(attributes[0].computed == "{t}!" && attributes[1].computed.empty());
        QVERIFY(attributes[3].defaultValue == Value::integer(2) && model.tables[0].typeAttribute.empty());
    }

    void theLastRelationOnAKeyWins() {
        const LoadedModel loaded = imported(schema(
            "A", relation("cs", schema("C")) + relation("bs", schema("B", relation("cs", schema("C"))))));
        COMPARE_TEXT(chartOf(loaded.model),
                     "Entity,PK,SK\nA,A#{a},A#{a}\nC,A#{a},B#{b}#C#{c}\nB,A#{a},B#{b}\n");
        VERIFY_CONTAINS(join(loaded.warnings, ""), "cs is not a link");
    }

    void pinsAKeyThatTwoIndexesShare() {
        const std::string b = schema("B", relation("byB", schema("C"), "GPK", "SK"));
        const Model model =
            imported(
                schema("A", relation("bs", b) + relation("cs", schema("C", relation("ds", schema("D"))))))
                .model;
        COMPARE_TEXT(
            chartOf(model),
            "Entity,PK,SK,GPK\nA,A#{a},A#{a},\nB,A#{a},B#{b},\nC,A#{a},C#{c},B#{b}\nD,A#{a},C#{c}#D#{d},\n");
    }

    void warnsOfAKeyThatIsNearlyTheTables() {
        const LoadedModel loaded = imported(schema("A", relation("bs", schema("B"), "pk", "sk")));
        VERIFY_CONTAINS(join(loaded.warnings, ""), R"("pk" is not the table's "PK")");
    }

    void copesWithASchemaInsideItself() {
        const Model model = imported(schema("A", relation("reports", schema("A"), "G1", "G2"))).model;
        COMPARE_TEXT(chartOf(model), "Entity,PK,SK,G1,G2\nA,A#{a},A#{a},A#{a},A#{a}\n");
    }

    void namesThePathOfAFault() {
        VERIFY_CONTAINS(errorOf([] { imported(schema("A", relation("bs", "{}"))); }),
                        "$.bs.schema.$name: this field is missing");
        VERIFY_CONTAINS(errorOf([] { imported(schema("A", R"(, "bs": {"x": 1})")); }),
                        "$.bs: an object in a schema is a relation");
        VERIFY_CONTAINS(errorOf([] { imported(schema("A", R"(, "bs": {"schema": {}})")); }),
                        "$.bs.key: this field is missing");
    }
};

KEYLOOM_TEST(NosqlistTest)
#include "nosqlist_test.moc"
