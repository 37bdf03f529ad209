#include "core/strategies/strategies.h"

#include "core/check/report.h"
#include "core/strategies/catalogue.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

/// A caller that named one record, or could rebuild its keys, must still be able to.
void widenPatterns(const Model& earlier, const Chart& before, Model& model) {
    const Chart after = flatten(model);
    for (Pattern& pattern : model.patterns) {
        const std::string name = pattern.isWrite() ? pattern.written() : firstOf(pattern.returns);
        const ChartEntry* was = findNamed(before.entries, name);
        const ChartEntry* is = findNamed(after.entries, name);
        if (was && is && pattern.given && without(was->identity, *pattern.given).empty())
            pattern.given =
                together(without(is->identity, together(was->identity, *pattern.given)), *pattern.given);
        if (pattern.update.empty() || !pattern.given)
            continue;
        const Pattern* old = findNamed(earlier.patterns, pattern.name);
        Names lackedBefore;
        for (const auto& key :
             old ? impactOf(earlier, before, *old).rebuiltKeys : std::vector<WriteImpact::RebuiltKey>())
            lackedBefore = together(lackedBefore, key.lacking);
        for (const auto& key : impactOf(model, after, pattern).rebuiltKeys)
            pattern.given = together(*pattern.given, without(key.lacking, lackedBefore));
    }
}

void refuseNewErrors(const Report& before, const Report& after) {
    const auto faultySamples = [](const Report& report) {
        return report.sampleFaults.refused + report.sampleFaults.duplicates;
    };
    for (const Finding& finding : after.findings) {
        const auto isSame = [&](const Finding& earlier) { return isSameFault(earlier, finding); };
        const bool isNew = finding.sample ? faultySamples(after) > faultySamples(before)
                                          : std::ranges::none_of(before.findings, isSame);
        if (isNew && (finding.sample || finding.countsAs(Severity::Error)))
            throw Error("This would break the model. " + finding.message);
    }
}

} // namespace

const std::vector<Strategy>& strategies() {
    static const std::vector<Strategy> all = [] {
        std::vector<Strategy> list;
        for (const auto group :
             {oneToManyStrategies, manyToManyStrategies, indexStrategies, upkeepStrategies, layoutStrategies})
            std::ranges::move(group(), std::back_inserter(list));
        return list;
    }();
    return all;
}

const Strategy& strategyWithId(std::string_view id) {
    const auto found = std::ranges::find(strategies(), id, &Strategy::id);
    if (found == strategies().end())
        throw Error(fmt::format("There is no strategy \"{}\".", id));
    return *found;
}

Answers StrategyForm::answers() const {
    Answers all;
    for (const StrategyInput& input : inputs)
        all[input.label] = input.answer;
    return all;
}

StrategyForm formOf(const Strategy& strategy, const Model& model, const Chart& chart, const Answers& answers,
                    const Subject& selected) {
    Questions questions(model, chart, answers, selected, Questions::StaleAnswers::Replace);
    try {
        strategy.ask(questions);
    } catch (const Error& error) {
        return {questions.inputs(), error.what()};
    }
    return {questions.inputs()};
}

StrategyOutcome tryStrategy(const Strategy& strategy, const Model& model, const Answers& answers,
                            Task& task) {
    const auto check = [&](Model checked, const Report* previous) {
        return std::make_shared<const Report>(checkModel(std::move(checked), previous, task));
    };
    const Chart chart = flatten(model);
    Questions questions(model, chart, answers, {}, Questions::StaleAnswers::Refuse);
    Model changed = model;
    Draft draft(changed, task);
    StrategyOutcome outcome{strategy.ask(questions)(draft)};
    widenPatterns(model, chart, changed);
    if (changed == model)
        throw Error("The model already does this.");
    outcome.before = check(model, nullptr);
    outcome.after = check(std::move(changed), outcome.before.get());
    refuseNewErrors(*outcome.before, *outcome.after);
    return outcome;
}

Subject applyStrategy(const Strategy& strategy, Model& model, const Answers& answers, Task& task) {
    const StrategyOutcome outcome = tryStrategy(strategy, model, answers, task);
    model = *outcome.after->model;
    return outcome.result;
}

} // namespace keyloom
