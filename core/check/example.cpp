#include "core/check/example.h"

#include "core/check/wording.h"
#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/json.h"
#include "core/edit/naming.h"
#include "core/plan/parameters.h"
#include "core/plan/plan_requests.h"

#include <fmt/core.h>

#include <array>

namespace keyloom {
namespace {

using Fault = Witness::Fault;

/// The record's row in its entity's samples.
std::size_t addSample(Model& model, const WitnessRecord& record) {
    RecordSet& samples = named(model.entities, record.entity).samples;
    samples = samples.appended(RecordSet::of(std::span(&record.record, 1)));
    return samples.size() - 1;
}

std::string captionOf(const Finding& finding, const std::string& lackingIndex) {
    const Witness& witness = *finding.witness;
    if (witness.fault == Fault::SharedKey)
        return "These records differ, but get one primary key, so DynamoDB would keep only one.";
    std::vector<std::string> parameters;
    for (const Field& parameter : witness.parameters.fields())
        parameters.push_back(fmt::format("{} {}", parameter.name, excerpt(parameter.value)));
    constexpr std::array<std::string_view, 4> deeds{
        "should return this item, but misses it", "returns this item, but should not",
        "reads this item and pays for it, and then drops it", "returns these items in the wrong order"};
    return fmt::format("{}{}{} {}{}.", finding.pattern, parameters.empty() ? "" : " with ",
                       listInWords(parameters), deeds[static_cast<std::size_t>(witness.fault)],
                       lackingIndex.empty() ? "" : ": it is not in " + lackingIndex);
}

} // namespace

Example exampleOf(const Report& report, const Finding& finding) {
    const Witness& witness = finding.witness.value();
    Model model = *report.model;
    for (Entity& entity : model.entities)
        entity.samples = {};
    for (Table& table : model.tables)
        table.items = {};
    Example example{.table = report.chart->entries[witness.records[0].entry].table, .fault = witness.fault};
    for (const WitnessRecord& record : witness.records)
        example.items.push_back({record.entry, addSample(model, record)});
    example.store = std::make_shared<const ItemStore>(model, report.chart);

    std::string lackingIndex;
    const PlannedPattern* planned = findNamed(report.plans, finding.pattern);
    // Where two patterns have one name, this may be the other.
    if (planned && check::provedPlan(*planned) && check::provedPlan(*planned)->table == example.table) {
        const Plan& plan = *check::provedPlan(*planned);
        if (example.store->tables()[plan.table].view(plan.index).empty())
            lackingIndex = check::indexOf(*report.chart, plan).name;
        else
            example.index = plan.index;
        try {
            const Value parameters = admitParameters(*report.chart, *planned->meaning, witness.parameters);
            example.keyCondition =
                toText(requestsFor(*report.chart, *planned->meaning, plan, parameters).front().keyCondition);
        } catch (const Error& refusal) {
            example.keyCondition = refusal.what();
        }
    }
    example.caption = captionOf(finding, lackingIndex);
    return example;
}

void keepExample(Model& model, const Finding& finding) {
    const Witness& witness = finding.witness.value();
    for (const WitnessRecord& record : witness.records)
        addSample(model, record);
    if (witness.parameters.count() == 0)
        return;
    Pattern* pattern = findNamed(model.patterns, finding.pattern);
    (pattern ? *pattern : model.patterns.emplace_back(Pattern{.name = finding.pattern})).example =
        witness.parameters;
}

} // namespace keyloom
