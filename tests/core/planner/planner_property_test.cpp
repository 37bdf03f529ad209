#include "core/dynamo/json.h"
#include "core/planner/trial.h"
#include "core/support/text.h"
#include "tests/support/random_models.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

struct Coverage {
    std::size_t planned = 0;
    std::size_t filtered = 0;
    std::size_t ranged = 0;
    std::size_t sharded = 0;
    std::size_t withParent = 0;
    std::size_t answersWithRows = 0;
};

/// What is wrong with the plan's answers, or nothing.
std::string faultOf(Dice& dice, const QueryEngine& engine, const PlannedPattern& planned,
                    Coverage& coverage) {
    if (planned.rejection)
        return planned.rejection->what();
    for (int attempt = 0; attempt < 8; ++attempt) {
        const Value parameters = randomParameters(dice, *planned.meaning);
        Trial trial;
        std::string refusal = errorOf([&] { trial = tryPattern(engine, planned, parameters); });
        if (refusal.starts_with("The parameter"))
            continue;
        if (refusal != "no error")
            return refusal;
        coverage.answersWithRows += trial.result.returned.empty() ? 0 : 1;
        const AnswerDifference difference = compareWithMeaning(engine, planned, trial);
        const auto shown = [&](const std::vector<ItemId>& ids) {
            return ids.empty() ? "none" : toJson(engine.store().tables()[0].item(ids[0]).toValue());
        };
        if (!difference.isEmpty())
            return fmt::format("for {}: missing {}, extra {}, or out of order", toJson(parameters),
                               shown(difference.missing), shown(difference.extra));
    }
    return {};
}

} // namespace

class PlannerPropertyTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    /// Set KEYLOOM_MODELS for a longer run.
    void derivedPlansGiveTheNaiveAnswer() {
        Coverage coverage;
        const auto models =
            static_cast<unsigned>(std::max(250, qEnvironmentVariableIntValue("KEYLOOM_MODELS")));
        for (unsigned seed = 0; seed < models; ++seed) {
            Dice dice(seed);
            const Model model = randomModel(dice);
            const ItemStore store(model);
            const QueryEngine engine(store);
            for (const PlannedPattern& planned : planPatterns(model, store.chart())) {
                if (!planned.plan)
                    continue;
                ++coverage.planned;
                coverage.filtered += planned.plan->filter.isEmpty() ? 0 : 1;
                coverage.ranged += planned.meaning->range == Range::None ? 0 : 1;
                coverage.sharded += planned.plan->shards.empty() ? 0 : 1;
                coverage.withParent += planned.meaning->with ? 1 : 0;
                const std::string fault = faultOf(dice, engine, planned, coverage);
                QVERIFY2(fault.empty(), fmt::format("Seed {}, {}: {}\n{}", seed, planned.name,
                                                    join(planned.lines, " / "), fault)
                                            .c_str());
            }
        }
        const std::string counts = fmt::format(
            "{} plans: {} filtered, {} ranged, {} sharded, {} with a parent; {} answers with rows",
            coverage.planned, coverage.filtered, coverage.ranged, coverage.sharded, coverage.withParent,
            coverage.answersWithRows);
        qInfo("%s", counts.c_str());
        QVERIFY(coverage.planned > 1000 && coverage.filtered > 200 && coverage.ranged > 100 &&
                coverage.sharded > 5 && coverage.withParent > 5 && coverage.answersWithRows > 3000);
    }
};

KEYLOOM_TEST(PlannerPropertyTest)
#include "planner_property_test.moc"
