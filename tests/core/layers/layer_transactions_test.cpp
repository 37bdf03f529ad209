#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/keys/transform.h"
#include "core/support/files.h"
#include "tests/core/layers/layer_bench.h"

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// A step has a method's name in `call` and its argument in `with`. It succeeds unless it names an `error`.
Value callFor(const LayerBench& bench, const Design& design, ValueView step) {
    Value call = bench.callOf(design, design.method(step["call"].text()), step["with"]);
    for (const char* name : {"options", "cursor", "unlimited", "pageSize"})
        call.add(name, step[name]);
    return step["meanwhile"] ? call.add("meanwhile", callFor(bench, design, step["meanwhile"])) : call;
}

/// Objects may have more than `wanted` names. Null stands for no value.
bool includes(ValueView found, ValueView wanted) {
    if (!isContainer(wanted.type()))
        return wanted.is(Type::Null) ? found.type() <= Type::Null : equalValues(found, wanted);
    for (const Field& field : wanted.fields())
        if (!includes(found[field.name], field.value))
            return false;
    for (std::size_t at = 0; wanted.is(Type::List) && at < wanted.count(); ++at)
        if (!includes(found.element(at), wanted.element(at)))
            return false;
    return wanted.is(Type::Map) ? found.is(Type::Map) : found.count() == wanted.count();
}

OutcomeCheck checkFor(ValueView given) {
    return [step = Value(given)](ValueView outcome) -> std::string {
        if (step["requests"] && step["requests"] != outcome["requests"])
            return "It should send " + toJson(step["requests"]);
        if (step["error"])
            return fails(step["error"].text())(outcome);
        const Value value = valueOf(outcome);
        return !step["gives"] || includes(value, step["gives"]) ? ""
                                                                : "It should give " + toJson(step["gives"]);
    };
}

} // namespace

class LayerTransactionsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() { addLanguages(); }
    void init() { SKIP_WITHOUT("tsc", "node", "python", "moto_server"); }

    void markersCountsCopiesAndConditionsHold() {
        QFETCH_GLOBAL(LayerLanguage, language);
        const Design design = Design::named("upkeep");
        LayerBench bench(language);
        bench.add(design);
        bench.createTables(design);
        const Value steps = parseJson(readTextFile(sourcePath("tests/data/layers/upkeep-steps.json")));
        for (const ValueView step : steps.elements())
            bench.expect(callFor(bench, design, step), checkFor(step));

        // More copies than one transaction takes.
        bench.createTables(design);
        const Chart chart = flatten(design.model);
        const auto itemsTitled = [&](const std::string& title) {
            const auto itemOf = [&](const char* entity, const std::string& more) {
                const Value record =
                    parseJson(fmt::format(R"({{"sku": "a", "title": "{}", {}}})", title, more));
                return Transformer(chart, chart.entry(entity)).transformOne(record).item;
            };
            std::vector<Value> items{itemOf("Product", R"("stock": 1)")};
            for (int order = 0; order < 102; ++order)
                items.push_back(itemOf("Line", fmt::format(R"("orderId": "{}")", order)));
            return items;
        };
        bench.store("Shop", itemsTitled("Axe"));
        bench.expect(
            bench.callOf(design, design.method("retitle"), parseJson(R"({"sku": "a", "title": "Adze"})")),
            succeeds());
        bench.expectItems(design, "Shop", itemsTitled("Adze"));
        QVERIFY(bench.run().empty());
    }
};

KEYLOOM_TEST(LayerTransactionsTest)
#include "layer_transactions_test.moc"
