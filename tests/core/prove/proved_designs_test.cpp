#include "core/formats/model_file.h"
#include "core/plan/meaning.h"
#include "core/plan/written_plan.h"
#include "core/prove/prover.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/core/prove/proof_text.h"
#include "tests/support/testing.h"

#include <filesystem>
#include <map>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// Whatever is not proved about the keys and the hand-written plans.
std::string faultsOf(const Model& model) {
    const Chart chart = flatten(model);
    const Prover prover(chart);
    std::vector<std::string> faults;
    for (const Prover::KeyClash& clash : prover.keyClashes())
        faults.push_back(textOf(clash.proof));
    for (const ReadPattern& read : readPatternsOf(model, chart)) {
        if (!hasWrittenPlan(read.pattern))
            continue;
        const Meaning meaning = meaningOf(model, chart, read.pattern);
        if (const Proof proof = prover.isExact(meaning, writtenPlan(chart, meaning, read.pattern));
            !proof.proved())
            faults.push_back(textOf(proof));
    }
    return join(faults, "\n");
}

} // namespace

class ProvedDesignsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void faultyDesignsGetNaturalWitnessesAndMendedOnesAreProved() {
        std::map<std::string, std::string> expected{
            {"prefix-without-delimiter", R"(extra: Order{"shopId":"1","userId":"10","orderId":"1"} )"
                                         R"(for {"shopId":"1","userId":"1"})"},
            {"one-prefix-starts-another", R"(extra: Holder{"bankId":"1","holderId":"1"} )"
                                          R"(for {"bankId":"1"})"},
            {"open-range", R"(extra: Audit{"shelfId":"1","auditId":"1"} )"
                           R"(for {"shelfId":"1"})"},
            {"shared-index", R"(extra: Album{"albumId":"1","title":"north"} )"
                             R"(for {"title":"north"})"},
            {"unpadded-number", R"(out of order: Revision{"pageId":"1","number":10} )"
                                R"(Revision{"pageId":"1","number":9} )"
                                R"(for {"pageId":"1"})"},
            {"delimiter-in-value", R"(shared key: File{"driveId":"1","folder":"north#north","file":"north"} )"
                                   R"(File{"driveId":"1","folder":"north","file":"north#north"})"},
            {"time-as-identity",
             R"(shared key: Click{"clickId":"3f2b8c1e-5a47-4d90-b6e2-7c81d04a9f35","at":"2026-03-09T09:15:00Z","visitorId":"1"} )"
             R"(Click{"clickId":"e9d40a72-1c6b-4f83-a5d7-20be6f3c8914","at":"2026-03-09T09:15:00Z","visitorId":"1"})"},
            {"letter-case", R"(missing: Member{"handle":"north"} )"
                            R"(for {"handle":"North"})"},
            {"last-day-missing", R"(missing: Sale{"tillId":"1","day":"2026-03-09","saleId":"1"} )"
                                 R"(for {"tillId":"1","from":"2026-03-09","to":"2026-03-09"})"},
        };
        const Value cases = parseJson(readTextFile(sourcePath("tests/data/design-faults.json")));
        for (const Field& each : cases.fields()) {
            COMPARE_TEXT(faultsOf(modelFromJson(each.value["faulty"]).model),
                         expected[std::string(each.name)]);
            COMPARE_TEXT(faultsOf(modelFromJson(each.value["mended"]).model), "");
        }
    }

    void publishedDesignsAndExamplesAreProved() {
        for (const std::string folder : {"tests/data/published", "resources/examples"})
            for (const auto& file : std::filesystem::directory_iterator(sourcePath(folder)))
                if (file.path().string().ends_with(".keyloom.json"))
                    COMPARE_TEXT(faultsOf(loadModel(file.path()).model), "");
    }
};

KEYLOOM_TEST(ProvedDesignsTest)
#include "proved_designs_test.moc"
