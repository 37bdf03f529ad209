#include "core/browse/pattern_outline.h"
#include "core/browse/preview.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// Sale 3 has no till, so it is not in ByTill.
struct Shop {
    Model model;
    ItemStore store;
    std::vector<PlannedPattern> plans;

    explicit Shop(const std::string& pattern = R"("returns": ["Shop"], "given": ["shop"])")
        : model(modelOf(R"("tables": [{"name": "T", "partitionKey": "PK", "sortKey": "SK",
                "indexes": [{"name": "ByTill", "partitionKey": "PK", "sortKey": "till"}]}],
            "entities": [{"name": "Shop", "id": "{shop}"}, {"name": "Sale", "id": "{n}", "attributes": {
                "n": {"type": "integer", "min": 0}, "till": {"type": "string", "optional": true}}}],
            "links": [{"name": "sales", "parent": "Shop", "child": "Sale"}],
            "samples": {"Shop": [{"shop": "a"}, {"shop": "b"}], "Sale": [{"shop": "a", "n": 9, "till": "x"},
                {"shop": "a", "n": 10, "till": "y"}, {"shop": "a", "n": 3}, {"shop": "b", "n": 1, "till": "z"}]},
            "patterns": [{"name": "p", )" +
                        pattern + "}]")),
          store(model), plans(planPatterns(model, store.chart())) {}

    Preview run(const TypedParameters& typed = {}) const {
        Preview preview = previewPattern(store, plans.back(), plans, typed);
        addDifference(preview, store, plans.back());
        return preview;
    }

    /// A letter for each row of the table: Sale#10, Sale#3, Sale#9, Shop#a, then Sale#1, Shop#b.
    std::string marks(const Preview& preview) const {
        std::string letters;
        for (const ItemId id : store.tables()[0].view(0))
            letters += ".RDMX"[static_cast<int>(preview.marks.at(0, store.tables()[0].origin(id)))];
        return letters;
    }
};

std::string straysOf(const Preview& preview) {
    std::vector<std::string> lines;
    lines.reserve(preview.strays.size());
    for (const StrayRow& stray : preview.strays)
        lines.push_back(stray.title + " (" + stray.note + ") on " + std::to_string(stray.index));
    return join(lines, "\n");
}

} // namespace

class PreviewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void showsWhatWasReturnedAndDropped() {
        const Shop shop(R"("returns": ["Sale"], "given": ["shop"], "where": "n > 5")");
        const Preview preview = shop.run();
        COMPARE_TEXT(preview.query, "PK = 'Shop#a' AND begins_with(SK, 'Sale#') AND n > 5");
        COMPARE_TEXT(join({preview.returned, preview.dropped, preview.units}, "|"),
                     "2 returned|1 read and dropped|0.5 RCU");
        COMPARE_TEXT(shop.marks(preview), "RDR...");
        COMPARE_TEXT(preview.difference, "");
        COMPARE_TEXT(preview.request["TableName"].text(), "T");
        COMPARE_TEXT(shop.marks(previewQuery(shop.store, 0, 0, preview.query)), "RDR...");
        COMPARE_TEXT(shop.marks(shop.run({{"shop", "b"}})), "....D.");
    }

    void putsARefusalOnItsParameter() {
        const Shop shop(R"("returns": ["Sale"], "given": ["shop"], "where": "n > {n}")");
        const Preview preview = shop.run({{"n", "many"}, {"gone", "1"}});
        QVERIFY(!preview.trial && !preview.valuesClash);
        COMPARE_TEXT(preview.parameters[0].text + preview.parameters[0].refusal, "a");
        VERIFY_CONTAINS(preview.parameters[1].refusal, "The parameter n");
        const Shop ranged(R"("returns": ["Sale"], "given": ["shop"], "orderBy": "till", "range": true)");
        QVERIFY(ranged.run({{"from", "z"}, {"to", "x"}}).valuesClash);
    }

    void asksForAValueThatNoSampleHas() {
        const Preview preview =
            Shop(
                R"("returns": ["Sale"], "given": ["shop"], "where": "n > {least}", "keyCondition": "PK = '{key}'")")
                .run();
        QVERIFY(!preview.trial);
        COMPARE_TEXT(preview.fault + preview.parameters.back().refusal, "");
        VERIFY_CONTAINS(preview.remark, "No sample has a value for key.");
    }

    void listsAMissingRecordThatIsNotInTheIndex() {
        const Shop shop(
            R"("returns": ["Sale"], "given": ["shop"], "where": "n < 10", "index": "ByTill", "keyCondition": "PK = 'Shop#{shop}'")");
        const Preview preview = shop.run();
        VERIFY_CONTAINS(preview.difference, "misses 1 record and returns 1 item outside its meaning");
        COMPARE_TEXT(straysOf(preview), "Sale · Shop#a · Sale#3 (missing: not in ByTill) on 0\n"
                                        "Sale · Shop#a · Sale#10 (wrongly returned) on 1");
        COMPARE_TEXT(shop.marks(preview), "XMR...");
    }

    void namesThePairThatIsOutOfOrder() {
        const Shop shop(
            R"x("returns": ["Sale"], "given": ["shop"], "orderBy": "n", "keyCondition": "PK = 'Shop#{shop}' AND begins_with(SK, 'Sale#')")x");
        COMPARE_TEXT(straysOf(shop.run()), "Sale · Shop#a · Sale#10 (came too early) on 0\n"
                                           "Sale · Shop#a · Sale#3 (came too late) on 0");
    }

    void marksWhatFollows() {
        const Shop shop(R"("returns": ["Shop"], "given": ["shop"], "then": "sales")");
        COMPARE_TEXT(shop.run().remark, "Then sales: 1 call · 3 returned · 0.5 RCU.");
        COMPARE_TEXT(shop.marks(shop.run()), "RRRR..");
    }

    void aPatternWithNoPlanStillHasParameters() {
        const Shop shop(R"("returns": ["Sale"], "given": ["n"])");
        COMPARE_TEXT(noteOf(shop.store.chart(), shop.plans.back()), "needs a Scan");
        COMPARE_TEXT(shop.run().parameters[0].text, "9");
        COMPARE_TEXT(shop.run().fault, shop.plans.back().fault());
    }

    void aTypedQuerySaysWhenItScansOrIsWrong() {
        const Shop shop;
        COMPARE_TEXT(previewQuery(shop.store, 0, 1, "n = 1").remark,
                     "A Scan of ByTill. For a Query, test PK with =.");
        COMPARE_TEXT(shop.marks(previewQuery(shop.store, 0, 1, "n = 1")), "D.D.R.");
        VERIFY_CONTAINS(previewQuery(shop.store, 0, 0, "PK = ").fault, "at the end");
        QVERIFY(!previewQuery(shop.store, 0, 0, "PK = 'a' AND contains(SK, 'a')").trial);
    }

    void completesFromRecordsThatAgree() {
        const Shop shop(R"("returns": ["Sale"], "given": ["shop", "till"])");
        const Meaning& meaning = *shop.plans.back().meaning;
        COMPARE_TEXT(join(completionsFor(shop.store, meaning, shop.run().values, "till", ""), " "), "x y");
        COMPARE_TEXT(join(completionsFor(shop.store, meaning, shop.run().values, "shop", "B"), " "), "b");
    }
};

KEYLOOM_TEST(PreviewTest)
#include "preview_test.moc"
