#include "core/cost/bill_json.h"
#include "core/cost/bill_plots.h"
#include "core/cost/bill_text.h"
#include "core/cost/priced_model.h"
#include "core/cost/totals.h"
#include "core/dynamo/json.h"
#include "core/formats/model_file.h"
#include "core/support/lists.h"
#include "tests/support/random_models.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::cost;
using namespace keyloom::testing;

namespace {

constexpr double gigabyte = 1 << 30;

Model store(std::string_view billing, std::string_view patterns) {
    return modelOf(fmt::format(
        R"("tables": [{{"name": "App", "partitionKey": "PK", "sortKey": "SK", "billing": "{}", "indexes": [
          {{"name": "Global", "partitionKey": "tag"}}, {{"name": "Local", "local": true, "sortKey": "at"}}]}}],
        "entities": [{{"name": "Doc", "id": "{{id}}", "count": 1000000, "itemBytes": 924,
                       "attributes": {{"tag": {{"optional": true}}, "at": "timestamp"}}}}, {{"name": "Stray", "id": "{{s}}"}}],
        "patterns": [{}])",
        billing, patterns));
}

Model example(std::string_view name) {
    return loadModel(sourcePath(fmt::format("resources/examples/{}.keyloom.json", name))).model;
}

/// Any workload that a file can state, however odd, and writes of every kind.
void addWorkload(Model& model, Dice& dice) {
    const auto amount = [&] {
        return dice.pick(std::vector<std::optional<double>>{{}, {}, -1, 0, 0.25, 1, 40, 3e6, 1e300});
    };
    for (Entity& entity : model.entities) {
        entity.count = amount();
        entity.itemBytes = amount();
        entity.copyOf = dice.oneIn(6) ? dice.pick(model.entities).name : "";
        for (Attribute& attribute : entity.attributes) {
            attribute.distinct = amount();
            attribute.hottestShare = amount();
            attribute.unique = dice.oneIn(12);
        }
        model.patterns.push_back({.name = "put" + entity.name, .put = entity.name, .times = amount()});
        model.patterns.push_back({.name = "delete" + entity.name, .remove = entity.name});
        if (!entity.attributes.empty())
            model.patterns.push_back({.name = "update" + entity.name,
                                      .update = entity.name,
                                      .sets = {dice.pick(entity.attributes).name}});
    }
    for (Link& link : model.links)
        link.fanOut = amount();
    for (Pattern& pattern : model.patterns) {
        pattern.perMonth = amount();
        pattern.peakPerSecond = amount();
        pattern.results = amount();
        pattern.then = !pattern.isWrite() && dice.oneIn(5) ? dice.pick(model.patterns).name : "";
    }
    model.tables[0].billing = dice.oneIn(2) ? Billing::Provisioned : Billing::OnDemand;
}

bool isClose(double left, double right) {
    return std::abs(left - right) <= 1e-9 * std::max(1.0, right);
}

} // namespace

class BillTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void storesEachItemAndEntryWithItsOverhead() {
        const Bill bill = billOf(store("onDemand", ""));
        QCOMPARE(bill.indexes[0].bytes, 1'024e6);
        QCOMPARE(bill.indexes[1].bytes, 512e6);
        QCOMPARE(bill.storageUsd, 2'560e6 / gigabyte * 0.25);
        QCOMPARE(bill.monthlyUsd, bill.storageUsd);
        COMPARE_TEXT(caveatsOf(bill).at(0), "Storage leaves out Stray, for want of a count.");
        QVERIFY(!billOf(modelOf(R"("entities": [{"name": "E", "id": "{id}"}])")).hasWorkload());
    }

    void provisionsWholeUnitsForThePeak() {
        const std::string patterns =
            R"({"name": "add", "put": "Doc", "perMonth": 26280000, "peakPerSecond": 20.2},
            {"name": "get", "returns": ["Doc"], "given": ["id"], "perMonth": 26280000})";
        const Bill bill = billOf(store("provisioned", patterns));
        // The table and its local index share 41 write units and 5 read units. The global one has 11 and 1.
        QCOMPARE(bill.provisionedUsd - bill.storageUsd, (52 * 0.00065 + 6 * 0.00013) * 730);
        QCOMPARE(bill.onDemandUsd - bill.storageUsd, 26.28 * (2.5 * 0.625 + 0.5 * 0.125));
        QCOMPARE(bill.monthlyUsd, bill.provisionedUsd);
        QCOMPARE(bill.idleUsd, (1.5 * 0.00065 + 0.00013) * 730);
        QVERIFY(bill.cheaper() == Billing::Provisioned && !bill.patterns[0].isSteady &&
                bill.patterns[1].isSteady);
        QCOMPARE(billOf(store("onDemand", patterns)).monthlyUsd, bill.onDemandUsd);
        QVERIFY(billOf(store("onDemand",
                             R"({"name": "add", "put": "Doc", "perMonth": 26280000, "peakPerSecond": 35})"))
                    .cheaper() == Billing::OnDemand);
    }

    void takesAMissingRateFromThePeakOrTheTransaction() {
        const Bill bill =
            billOf(store("onDemand", R"({"name": "a", "put": "Doc", "peakPerSecond": 2, "transaction": "t"},
            {"name": "b", "put": "Stray", "transaction": "t"}, {"name": "c", "put": "Stray"})"));
        QCOMPARE(bill.patterns[0].perMonth, 2.0 * 730 * 3600);
        QCOMPARE(bill.patterns[1].perMonth, bill.patterns[0].perMonth);
        QCOMPARE(bill.patterns[2].perMonth, 0.0);
        QVERIFY(bill.patterns[0].working.assumed);
    }

    void showsItsArithmeticAndWhatItAssumed() {
        const Bill bill = billOf(example("support-desk"), Prices::bundled(), Detail::Arithmetic);
        std::string text;
        for (const Step& step : findNamed(bill.patterns, "closeTicket")->working.steps)
            text += fmt::format("{}: {}{}\n", step.label, step.text, step.assumed ? "?" : "");
        COMPARE_TEXT(text,
                     "Ticket item: 232 B, the mean of 4 samples\n"
                     "Update Ticket in SupportDesk: 232 B is 1 block of 1 KB = 1 write unit\n"
                     "Move Ticket in GSI1: 232 B is 1 block of 1 KB × 2 to delete and put = 2 write units\n"
                     "Calls a month: 400,000\n"
                     "Peak calls a second: 0.152, as if traffic were steady?\n"
                     "A month: 400,000 × 3 write units × $0.625 a million = $0.75\n");
    }

    void bothDesignsCostTheSameAtTheBreakEvenRate() {
        const std::array designs{example("profile-copied"), example("profile-once")};
        const Comparison comparison =
            compareBills(billOf(designs[0]), billOf(designs[1]), {"Copied", "Once"});
        COMPARE_TEXT(comparison.verdict(comparison.breakEvens[0]),
                     "They break even at 66,472 updateProfile calls a month (now 100,000). Below that Copied "
                     "is cheaper, and above it Once.");
        QVERIFY(comparison.unlike.empty());
        for (const BreakEven& breakEven : comparison.breakEvens) {
            const auto usdAt = [&](Model model, double rate) {
                findNamed(model.patterns, breakEven.pattern)->perMonth = rate;
                return billOf(model).monthlyUsd;
            };
            if (const auto rate = breakEven.rate())
                QCOMPARE(usdAt(designs[0], *rate), usdAt(designs[1], *rate));
            else
                COMPARE_TEXT(comparison.verdict(breakEven),
                             "Once is cheaper at any rate of " + breakEven.pattern + ".");
        }
    }

    void readsPricesOverTheBundledOnes() {
        const Prices prices = Prices::fromJson(R"({"storageGbMonth": "1e-1", "region": "eu-west-1"})");
        QCOMPARE(prices.storageGbMonth, 0.1);
        QCOMPARE(prices.millionWriteUnits, 0.625);
        COMPARE_TEXT(prices.description(), "your own eu-west-1 prices");
        QVERIFY(Prices::fromJson(Prices::bundled().toJson()) == Prices::bundled());
        const auto refusal = [](std::string_view text) { return errorOf([&] { Prices::fromJson(text); }); };
        VERIFY_CONTAINS(refusal(R"({"storageGBMonth": 1})"), R"(Did you mean "storageGbMonth"?)");
        for (const char* price : {"-1", "1e99", "\"n/a\"", "null"})
            VERIFY_CONTAINS(refusal(fmt::format(R"({{"storageGbMonth": {}}})", price)), "is not a price");
        VERIFY_CONTAINS(refusal("[]"), "JSON object");
    }

    void anyModelGetsFiniteFiguresThatAddUp() {
        for (unsigned seed = 0; seed < 100; ++seed) {
            Dice dice(seed);
            Model model = randomModel(dice);
            addWorkload(model, dice);
            const PricedModel priced = priceModel(model, Prices::bundled(), Detail::Arithmetic);
            const Bill& bill = priced.bill;
            const std::string json = toJson(billJson(priced.chart, bill, priced.loads));
            const std::string where = fmt::format("seed {}", seed);
            for (const char* wrong : {"nan", "inf", ":-"})
                if (const std::size_t at = json.find(wrong); at != std::string::npos)
                    QFAIL((where + json.substr(std::max<std::size_t>(at, 150) - 150, 200)).c_str());
            QVERIFY2(isClose(sumOf(bill.patterns, &PatternCost::monthlyUsd) + bill.storageUsd + bill.idleUsd,
                             bill.monthlyUsd),
                     where.c_str());
            for (const Plot& plot : {patternPlot(bill), indexPlot(bill)})
                QVERIFY2(isClose(sumOf(plot.bars, &Bar::total), bill.monthlyUsd), where.c_str());
            QCOMPARE(billOf(model, Prices::bundled(), Detail::Totals).monthlyUsd, bill.monthlyUsd);
            for (const BreakEven& each : compareBills(bill, {}, {}).breakEvens)
                QVERIFY2(dollarAxis(each, rateAxis(each).high).ticks.size() <= 7, where.c_str());
        }
    }
};

KEYLOOM_TEST(BillTest)
#include "bill_test.moc"
