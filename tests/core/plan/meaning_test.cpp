#include "core/dynamo/json.h"
#include "core/plan/example_parameters.h"
#include "core/plan/meaning.h"
#include "core/plan/naive_answer.h"
#include "core/plan/parameters.h"
#include "core/plan/plan_run.h"
#include "core/plan/written_plan.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// One pattern over a small shop.
struct Shop {
    Model model;
    ItemStore store;
    QueryEngine engine;
    Meaning meaning;

    explicit Shop(const std::string& pattern)
        : model(modelOf(
              R"("entities": [{"name": "Shop", "id": "{shop}"}, {"name": "Sale", "id": "{n}", "attributes": {
              "n": {"type": "integer", "min": 0}, "at": "timestamp", "tags": {"type": "stringSet", "optional": true},
              "till": {"type": "string", "stored": false, "default": "main"}}}],
            "links": [{"name": "sales", "parent": "Shop", "child": "Sale"}],
            "samples": {"Shop": [{"shop": "a"}], "Sale": [{"shop": "a", "n": 9, "at": "2026-01-02T01:00:00+02:00"},
                {"shop": "a", "n": 10, "at": "2026-01-02T00:00:00Z", "tags": ["x"]}, {"shop": "b", "n": 1, "at": "2026-01-03T00:00:00Z"}]},
            "patterns": [{"name": "p", )" +
              pattern + "}]")),
          store(model), engine(store), meaning(meaningOf(model, store.chart(), model.patterns[0])) {}

    /// As "missing 1, extra 0, in order".
    std::string difference(const std::string& parameters) const {
        const Value values = admitParameters(store.chart(), meaning, parseJson(parameters));
        const PlanRun run =
            runPlan(engine, meaning, writtenPlan(store.chart(), meaning, model.patterns[0]), values);
        const AnswerDifference found =
            differenceFrom(meaning, meantRecords(engine, meaning, values), run.result.returned);
        return "missing " + std::to_string(found.missing.size()) + ", extra " +
               std::to_string(found.extra.size()) + (found.outOfOrder ? ", out of order" : ", in order");
    }
};

const std::string sales = R"("returns": ["Sale"], "given": ["shop"], )";
const std::string salesByKey =
    sales + R"j("keyCondition": "PK = 'Shop#{shop}' AND begins_with(SK, 'Sale#')", )j";

} // namespace

class PatternMeaningTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void makesEveryLinkARead() {
        const Model model =
            modelOf(R"("entities": [{"name": "Org", "id": "{o}", "keys": {"PK": "{region}#{o}"}},
            {"name": "User", "id": "{u}"}, {"name": "Ticket", "id": "{t}"}, {"name": "Log", "id": "{l}"}],
            "links": [{"name": "users", "parent": "Org", "child": "User"}, {"name": "tickets", "parent": "User", "child": "Ticket"},
                      {"name": "logs", "parent": "Org", "child": "Log", "header": "{day}"}],
            "patterns": [{"name": "save", "put": "Org"}, {"name": "tickets", "limit": 5}, {"name": "all", "returns": ["Org"]}])");
        const std::vector<ReadPattern> reads = readPatternsOf(model, flatten(model));
        std::string listed;
        for (const auto& [pattern, fromLink] : reads)
            listed += pattern.name + (fromLink ? "*(" : "(") +
                      join(pattern.given.value_or(std::vector<std::string>()), " ") + ") ";
        COMPARE_TEXT(listed, "users*(o region) tickets*(o u region) logs*(day) all() ");
        QVERIFY(reads[1].pattern.limit == 5 &&
                reads[1].pattern.returns == std::vector<std::string>{"Ticket"});
        VERIFY_CONTAINS(errorOf([&] { readPatternNamed(reads, "user"); }), R"(Did you mean "users"?)");
    }

    void namesTheFieldAtFault() {
        for (const auto& [pattern, fault] : std::vector<std::pair<std::string, std::string>>{
                 {R"("returns": ["Sales"])", R"(returns: There is no entity "Sales". Did you mean "Sale"?)"},
                 {R"("given": ["shop"])", "returns: Name at least one"},
                 {R"("returns": ["Sale"], "given": ["shops"])",
                  R"(given: "shops" is not an attribute of Sale. Did you mean "shop"?)"},
                 {sales + R"("where": "n >")", "where: Expected"},
                 {sales + R"("where": "n > {x|nope}")", "where: "},
                 {sales + R"("range": true)", "orderBy: A range needs"},
                 {sales + R"("orderBy": "tags")", "has no order"},
                 {sales + R"("orderBy": "n", "range": "prefix")", "has no prefix"},
                 {sales + R"("with": "Sale")", "with: "}})
            VERIFY_CONTAINS(errorOf([&] { Shop{pattern}; }), fault);
    }

    void refusesParametersOutsideTheirAttribute() {
        const Shop shop(sales + R"("orderBy": "n", "range": true, "where": "at > {since}")");
        const auto refusalOf = [&](const std::string& name, const std::string& json) {
            Value values =
                parseJson(R"({"shop": "a", "from": 9, "to": 10, "since": "2026-01-01T00:00:00Z"})");
            return errorOf([&] {
                admitParameters(shop.store.chart(), shop.meaning, values.set(name, parseJson(json)));
            });
        };
        COMPARE_TEXT(refusalOf("to", "9.0"), "no error");
        VERIFY_CONTAINS(refusalOf("shop", R"("a#b")"), "holds the delimiter");
        VERIFY_CONTAINS(refusalOf("shop", "null"), "shop needs a value");
        VERIFY_CONTAINS(refusalOf("from", "-1"), "below its minimum");
        VERIFY_CONTAINS(refusalOf("from", "11"), "after to");
        VERIFY_CONTAINS(refusalOf("since", R"("soon")"), "must be a timestamp");
        VERIFY_CONTAINS(refusalOf("other", "1"), "p takes shop, from, to and since");
    }

    void takesExamplesAndCompletionsFromTheSamples() {
        const Shop shop(sales + R"("orderBy": "n", "range": true)");
        COMPARE_TEXT(toJson(exampleParameters(shop.store, shop.meaning, {})),
                     R"({"shop":"a","from":9,"to":10})");
        COMPARE_TEXT(toJson(exampleParameters(shop.store, shop.meaning, parseJson(R"({"shop": "b"})"))),
                     R"({"shop":"b","from":1,"to":1})");
        const Shop tagged(sales + R"j("where": "contains(tags, {tag})")j");
        COMPARE_TEXT(toJson(exampleParameters(tagged.store, tagged.meaning, {})),
                     R"({"shop":"a","tag":"x"})");
        QVERIFY(parameterValues(shop.store, shop.meaning, "from", parseJson(R"({"shop": "a"})")) ==
                std::vector({Value::integer(9), Value::integer(10)}));
        QVERIFY(parameterValues(shop.store, shop.meaning, "shop", {}, "B") ==
                std::vector{Value::string("b")});
    }

    void showsWhereAWrittenPlanLeavesTheMeaning() {
        const std::string inA = R"({"shop": "a"})";
        COMPARE_TEXT(Shop(sales + R"("keyCondition": "PK = 'Shop#{shop}'")").difference(inA),
                     "missing 0, extra 1, in order");
        COMPARE_TEXT(Shop(salesByKey + R"("orderBy": "n")").difference(inA),
                     "missing 0, extra 0, out of order");
        COMPARE_TEXT(Shop(salesByKey + R"("orderBy": "n", "limit": 1)").difference(inA),
                     "missing 1, extra 0, in order");
        COMPARE_TEXT(Shop(salesByKey + R"("orderBy": "at", "descending": true)").difference(inA),
                     "missing 0, extra 0, out of order");
        COMPARE_TEXT(Shop(salesByKey + R"("where": "n = 9", "filter": "n = 9", "limit": 1)").difference(inA),
                     "missing 0, extra 0, in order");
        COMPARE_TEXT(
            Shop(salesByKey + R"("where": "till = 'main'", "filter": "till = 'main'")").difference(inA),
            "missing 2, extra 0, in order");
        COMPARE_TEXT(Shop(sales + R"("keyCondition": "PK = 'Shop#{shop}'", "with": "Shop")").difference(inA),
                     "missing 0, extra 0, out of order");
        COMPARE_TEXT(
            Shop(sales +
                 R"("keyCondition": "PK = 'Shop#{shop}'", "with": "Shop", "descending": true, "limit": 1)")
                .difference(inA),
            "missing 0, extra 0, in order");
    }
};

KEYLOOM_TEST(PatternMeaningTest)
#include "meaning_test.moc"
