#include "core/check/report.h"

#include "core/check/proving.h"
#include "core/check/rule.h"

#include <tuple>

namespace keyloom {
namespace {

void applyRules(Report& report, const Task& task) {
    for (const Rule* rule : allRules()) {
        task.throwIfCancelled();
        const std::size_t first = report.findings.size();
        rule->check(report, report.findings);
        for (Finding& finding : std::span(report.findings).subspan(first)) {
            finding.rule = rule->name;
            finding.severity = finding.sample ? rule->inSamples.value_or(rule->severity) : rule->severity;
            if (finding.cause.kind == Subject::Kind::Pattern || finding.cause.kind == Subject::Kind::Link)
                finding.pattern = finding.cause.name;
            for (const Acceptance& acceptance : report.model->accepted)
                if (accepts(acceptance, finding))
                    finding.accepted = acceptance.reason;
        }
    }
    std::ranges::stable_sort(report.findings, {}, [](const Finding& finding) {
        return std::tuple(finding.accepted.has_value(), finding.severity);
    });
}

} // namespace

std::size_t Report::count(Severity severity) const {
    return static_cast<std::size_t>(
        std::ranges::count_if(findings, [&](const Finding& finding) { return finding.countsAs(severity); }));
}

std::string Report::summary() const {
    std::vector<std::string> parts;
    std::size_t accepted = findings.size();
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Note}) {
        if (count(severity) != 0)
            parts.push_back(counted(count(severity), nameOf(severity)));
        accepted -= count(severity);
    }
    if (accepted != 0)
        parts.push_back(counted(accepted, "accepted", "accepted"));
    return parts.empty() ? "No findings" : join(parts, ", ");
}

const ReadProof* Report::proofOf(std::string_view pattern) const {
    const auto position = positionOf(plans, pattern);
    return position ? &proofs[*position] : nullptr;
}

Report checkModel(std::shared_ptr<const Model> model, std::shared_ptr<const Chart> chart,
                  std::shared_ptr<const ItemStore> store, const Report* previous, Task& task) {
    Report report{std::move(model), std::move(chart), std::move(store)};
    check::planAndProve(report, previous, task);
    for (const Pattern& pattern : report.model->patterns)
        if (pattern.isWrite())
            report.writes.push_back(impactOf(*report.model, *report.chart, pattern));
    if (previous && previous->store == report.store)
        report.sampleFaults = previous->sampleFaults;
    else if (report.store)
        report.sampleFaults = findSampleFaults(*report.store, Report::listedSamples);
    applyRules(report, task);
    return report;
}

Report checkModel(Model model, const Report* previous, Task& task) {
    auto chart = std::make_shared<const Chart>(flatten(model));
    auto store =
        std::make_shared<const ItemStore>(model, chart, previous ? previous->store.get() : nullptr, task);
    return checkModel(std::make_shared<const Model>(std::move(model)), std::move(chart), std::move(store),
                      previous, task);
}

} // namespace keyloom
