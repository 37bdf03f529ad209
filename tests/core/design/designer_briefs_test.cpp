#include "core/check/report.h"
#include "core/cost/bill.h"
#include "core/design/designer.h"
#include "core/formats/model_file.h"
#include "core/support/lists.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

Model modelIn(const std::string& folder, const std::string& name) {
    return loadModel(sourcePath(fmt::format("tests/data/{}/{}.keyloom.json", folder, name))).model;
}

Model withItemBytes(Model model, double bytes) {
    for (Entity& entity : model.entities)
        entity.itemBytes = bytes;
    return model;
}

} // namespace

class DesignerBriefsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    /// For the first five, the number of indexes is that of the published design.
    void servesEveryRead_data() {
        QTest::addColumn<unsigned>("mostIndexes");
        const std::vector<std::pair<const char*, unsigned>> briefs{{"online-shop", 2},
                                                                   {"device-state-log", 2},
                                                                   {"complaint-management", 3},
                                                                   {"social-network", 0},
                                                                   {"book-ecommerce", 1},
                                                                   {"activity-feed", 2},
                                                                   {"bank-ledger", 1},
                                                                   {"chat", 1},
                                                                   {"clinic", 1},
                                                                   {"code-hosting", 1},
                                                                   {"file-store", 1},
                                                                   {"hotel", 2},
                                                                   {"leaderboard", 2},
                                                                   {"project-tracker", 2},
                                                                   {"school", 1},
                                                                   {"telemetry", 1}};
        for (const auto& [name, indexes] : briefs)
            QTest::newRow(name) << indexes;
    }

    void servesEveryRead() {
        QFETCH(unsigned, mostIndexes);
        const Model brief = modelIn("briefs", QTest::currentDataTag());
        const std::vector<Design> designs = alternativeDesigns(brief);
        QVERIFY2(designs[0].globalIndexes <= mostIndexes, designs[0].summary().c_str());
        QVERIFY(designs[0].model == designKeys(brief).model);
        for (const Design& design : designs) {
            const Report report = checkModel(design.model);
            for (const Finding& finding : report.findings)
                QVERIFY2(finding.rule == "identity-not-enforced",
                         (design.title + ": " + finding.message).c_str());
            for (std::size_t read = 0; read < report.plans.size(); ++read)
                QVERIFY(report.proofs[read].verdict == Verdict::Proved &&
                        report.plans[read].plan->operation != Plan::Operation::Scan);
            QVERIFY(design.unserved.empty() && !design.reasons.empty() &&
                    design.model.patterns == brief.patterns);
            QVERIFY(designKeys(design.model).model == design.model);
            QVERIFY(parseModel(modelToText(design.model)).model == design.model);
        }
    }

    void costsNoMoreThanThePublishedDesign_data() {
        QTest::addColumn<bool>("unused");
        for (const char* name : {"online-shop", "complaint-management", "social-network"})
            QTest::newRow(name);
    }

    /// The published designs have short prefixes and leave ids unstored. So they are held against a compact
    /// design as they are, and against the default one with items of one size.
    void costsNoMoreThanThePublishedDesign() {
        const Model published = modelIn("published", QTest::currentDataTag());
        const Model brief = modelIn("briefs", QTest::currentDataTag());
        const auto isNoDearer = [](const Design& design, const Model& rival) {
            const double theirs = cost::billOf(rival).monthlyUsd;
            qInfo("%.2f against %.2f", design.monthlyUsd, theirs);
            return design.monthlyUsd <= theirs * (1 + 1e-9);
        };
        // A Scan needs no key, and so saves bytes that the designer must spend.
        if (std::ranges::none_of(published.patterns, &Pattern::scan))
            QVERIFY(isNoDearer(designKeys(brief, {.billFirst = true}), published));
        for (const double bytes : {300, 2500})
            QVERIFY(isNoDearer(designKeys(withItemBytes(brief, bytes)), withItemBytes(published, bytes)));
    }

    void leavesAServedDesignAlone() {
        for (const char* name : {"online-shop", "complaint-management", "social-network"}) {
            const Model published = modelIn("published", name);
            QVERIFY(designKeys(published, {.billFirst = true, .compact = true}).model == published);
        }
    }

    /// Each read in turn is held back, and added once the rest is designed.
    void addingAReadChangesNoKey() {
        for (const char* name : {"online-shop", "hotel", "code-hosting"}) {
            const Model brief = modelIn("briefs", name);
            for (const Pattern& late : brief.patterns) {
                Model fewer = brief;
                std::erase(fewer.patterns, late);
                Model deployed = designKeys(fewer).model;
                const Chart before = flatten(deployed);
                deployed.patterns.push_back(late);
                const Design design = designKeys(deployed);
                const Chart after = flatten(design.model);
                QVERIFY2(design.unserved.empty() && !design.needsNewTable, late.name.c_str());
                for (std::size_t entry = 0; entry < before.entries.size(); ++entry)
                    for (std::size_t key = 0; key < before.entries[entry].keys.size(); ++key)
                        QVERIFY2(!before.entries[entry].keys[key] ||
                                     before.entries[entry].keys[key] == after.entries[entry].keys[key],
                                 late.name.c_str());
                QVERIFY(after.tables[0].indexes.size() <= before.tables[0].indexes.size() + 1);
            }
        }
    }
};

KEYLOOM_TEST(DesignerBriefsTest)
#include "designer_briefs_test.moc"
