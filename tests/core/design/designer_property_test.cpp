#include "core/check/report.h"
#include "core/design/designer.h"
#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/json.h"
#include "core/model/model_json.h"
#include "core/planner/trial.h"
#include "core/samples/generator.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include "tests/support/random_briefs.h"
#include "tests/support/random_models.h"
#include "tests/support/testing.h"

#include <fmt/core.h>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

struct Coverage {
    std::size_t reads = 0;
    std::size_t unserved = 0;
    std::size_t severalEntities = 0;
    std::size_t sharded = 0;
    std::size_t answersWithRows = 0;
};

/// Each parameter from a record of the read's first entity: `given` from one, and the rest from others.
Value parametersFor(Dice& dice, const Model& model, const Meaning& meaning) {
    const RecordSet& records = model.entities[meaning.returns[0]].samples;
    const std::size_t chosen = dice.below(records.size());
    const std::map<std::string, std::string> sources{{"least", "rank"}, {"part", "tag"}, {"wanted", "flag"}};
    Value parameters = Value::map();
    for (const Attribute& parameter : meaning.parameters) {
        const bool isGiven = contains(meaning.given, parameter.name);
        const std::string& source = isGiven                            ? parameter.name
                                    : sources.contains(parameter.name) ? sources.at(parameter.name)
                                                                       : meaning.orderBy;
        parameters.add(parameter.name, records[isGiven ? chosen : dice.below(records.size())][source]);
    }
    return parameters;
}

std::string wrongAnswerOf(Dice& dice, const Report& report, const PlannedPattern& planned,
                          Coverage& coverage) {
    const QueryEngine engine(*report.store);
    for (int attempt = 0; attempt < 6; ++attempt) {
        const Value parameters = parametersFor(dice, *report.model, *planned.meaning);
        Trial trial;
        if (errorOf([&] { trial = tryPattern(engine, planned, parameters); }) != "no error")
            continue;
        coverage.answersWithRows += trial.result.returned.empty() ? 0 : 1;
        if (const AnswerDifference difference = compareWithMeaning(engine, planned, trial);
            !difference.isEmpty())
            return fmt::format("{} {} for {}", planned.name, inWords(difference), toJson(parameters));
    }
    return {};
}

/// A finding that the designer should never cause, or a partition of a whole entity behind a filter.
std::string blemishOf(const Report& report, const Design& design) {
    const auto isExplained = [&](const std::string& read) {
        return std::ranges::count(design.unserved, read, &UnservedRead::pattern) != 0;
    };
    for (const Finding& finding : report.findings) {

        if (!isExplained(finding.pattern) &&
            (finding.severity == Severity::Error || finding.rule == "mutable-key" ||
             finding.rule == "unproved" || finding.rule == "refused-sample" ||
             finding.rule == "duplicate-sample"))
            return finding.message;
    }
    for (const PlannedPattern& read : report.plans) {
        if (!read.plan || isExplained(read.name))
            continue;
        const ChartEntry& entry = report.chart->entries[read.meaning->returns[0]];
        const std::size_t key = report.chart->tableOf(entry).indexes[read.plan->index].partitionKey[0];
        const bool isWhole = report.model->entities[read.meaning->returns[0]].count > 100 &&
                             entry.keys[key].inputs().empty() && entry.when[read.plan->index].isEmpty();
        const auto isFilteredOnly = [&](const std::string& name) {
            return contains(attributesOf(read.plan->filter), name) &&
                   toText(read.plan->keyCondition).find('{' + name) == std::string::npos;
        };
        if (isWhole && std::ranges::any_of(read.meaning->given, isFilteredOnly))
            return fmt::format("{} filters a whole entity: {}", read.name, join(read.lines, " / "));
    }
    return {};
}

std::string faultOf(Dice& dice, const Model& brief, const DesignOptions& options, Coverage& coverage) {
    const Design design = designKeys(brief, options);
    const Report report = checkModel(design.model);
    if (std::string blemish = blemishOf(report, design); !blemish.empty())
        return blemish;
    if (design.model.patterns != brief.patterns)
        return "The patterns changed.";
    if (designKeys(design.model, options).model != design.model)
        return "Designing again changed it.";
    coverage.unserved += design.unserved.size();
    for (const PlannedPattern& planned : report.plans) {
        if (!planned.canRun())
            continue;
        ++coverage.reads;
        coverage.severalEntities += planned.meaning->entries().size() > 1 ? 1 : 0;
        coverage.sharded += planned.plan->shards.empty() ? 0 : 1;
        if (std::string fault = wrongAnswerOf(dice, report, planned, coverage); !fault.empty())
            return fault;
    }
    return {};
}

/// Set KEYLOOM_MODELS for a longer run.
unsigned modelCount() {
    return static_cast<unsigned>(std::max(100, qEnvironmentVariableIntValue("KEYLOOM_MODELS")));
}

} // namespace

class DesignerPropertyTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void designedModelsGiveTheNaiveAnswer() {
        Coverage coverage;
        for (unsigned seed = 0; seed < modelCount(); ++seed) {
            Dice dice(seed);
            Model brief = randomBrief(dice, 2 + dice.below(4), 4 + dice.below(10));
            brief = generateSamples(brief, 150, seed).appliedTo(brief);
            const DesignOptions options{
                .billFirst = dice.oneIn(6), .multiAttributeKeys = dice.oneIn(4), .compact = dice.oneIn(5)};
            const std::string fault = faultOf(dice, brief, options, coverage);
            QVERIFY2(fault.empty(), fmt::format("Seed {}: {}", seed, fault).c_str());
        }
        qInfo("%s",
              fmt::format("{} reads, {} unserved, {} of several entities, {} sharded; {} answers with rows",
                          coverage.reads, coverage.unserved, coverage.severalEntities, coverage.sharded,
                          coverage.answersWithRows)
                  .c_str());
        QVERIFY(coverage.reads > 500 && coverage.unserved * 10 < coverage.reads &&
                coverage.severalEntities > 20 && coverage.sharded > 3 && coverage.answersWithRows > 2000);
    }

    /// The models have odd indexes, links, pins and faults of their own.
    void neverHarmsADesignThatIsUnderWay() {
        std::size_t gained = 0;
        for (unsigned seed = 0; seed < modelCount(); ++seed) {
            Dice dice(seed);
            const Report before = checkModel(randomModel(dice));
            const Report after = checkModel(designKeys(*before.model).model);
            const std::string where = fmt::format("Seed {}: ", seed);
            for (const Finding& finding : after.findings) {
                const auto isSame = [&](const Finding& earlier) { return isSameFault(earlier, finding); };
                const ReadProof* proof = before.proofOf(finding.pattern);
                const bool wasFaulty = proof && proof->verdict != Verdict::Proved;
                QVERIFY2(finding.severity != Severity::Error || wasFaulty ||
                             std::ranges::any_of(before.findings, isSame),
                         (where + finding.message).c_str());
            }
            QVERIFY2(after.sampleFaults.refused <= before.sampleFaults.refused, where.c_str());
            for (std::size_t entity = 0; entity < before.model->entities.size(); ++entity)
                for (const Pin& pin : before.model->entities[entity].keys)
                    QVERIFY2(contains(after.model->entities[entity].keys, pin), where.c_str());
            for (const Link& link : before.model->links)
                QVERIFY2(contains(after.model->links, link), where.c_str());
            for (const PlannedPattern& read : before.plans)
                gained += !read.canRun() && findNamed(after.plans, read.name)->canRun() ? 1 : 0;
        }
        QVERIFY2(gained > 100, std::to_string(gained).c_str());
    }
};

KEYLOOM_TEST(DesignerPropertyTest)
#include "designer_property_test.moc"
