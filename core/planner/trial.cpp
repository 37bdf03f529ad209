#include "core/planner/trial.h"

#include "core/dynamo/condition_syntax.h"
#include "core/plan/parameters.h"
#include "core/plan/stored_records.h"
#include "core/support/lists.h"

namespace keyloom {
namespace {

void accumulate(ReadResult& total, const ReadResult& more) {
    total.returned.insert(total.returned.end(), more.returned.begin(), more.returned.end());
    total.dropped.insert(total.dropped.end(), more.dropped.begin(), more.dropped.end());
    total.pages += more.pages;
    total.readUnits += more.readUnits;
    total.fetchUnits += more.fetchUnits;
}

/// A result that lacks one of the follower's parameters, as the `with` parent may, makes no call.
FollowUp follow(const QueryEngine& engine, std::size_t table, const std::vector<ReadRow>& results,
                ValueView callerParameters, const PlannedPattern& follower, Task& task) {
    if (!follower.canRun())
        throw Error(follower.fault());
    const Meaning& meaning = *follower.meaning;
    const TableItems& items = engine.store().tables()[table];
    std::vector<RecordBlockPtr> records(items.blocks.size());
    FollowUp followUp{follower.name};
    for (const ReadRow& row : results) {
        RecordBlockPtr& block = records[blockOf(row.id)];
        if (!block)
            block = admittedBlock(engine.store(), table, blockOf(row.id));
        Value parameters = Value::map();
        for (const Attribute& parameter : meaning.parameters) {
            const ValueView own = items.origin(row.id).entry ? (*block)[rowOf(row.id)][parameter.name]
                                                             : items.item(row.id)[parameter.name];
            parameters.add(parameter.name, own.type() > Type::Null ? own : callerParameters[parameter.name]);
        }
        if (parameters.count() < meaning.parameters.size())
            continue;
        const PlanRun run = runPlan(engine, meaning, *follower.plan,
                                    admitParameters(engine.chart(), meaning, parameters), task);
        if (followUp.calls++ == 0)
            followUp.request = run.requests[0];
        accumulate(followUp.result, run.result);
    }
    return followUp;
}

} // namespace

Trial tryPattern(const QueryEngine& engine, const PlannedPattern& planned, ValueView parameters,
                 const std::vector<PlannedPattern>& all, Task& task) {
    if (!planned.canRun())
        throw Error(planned.fault());
    const Value admitted = admitParameters(engine.chart(), *planned.meaning, parameters);
    PlanRun run = runPlan(engine, *planned.meaning, *planned.plan, admitted, task);
    Trial trial{admitted, planned.plan->table, planned.plan->index, std::move(run.requests),
                std::move(run.result)};
    trial.keyCondition = toText(trial.requests[0].keyCondition);
    trial.filter = toText(trial.requests[0].filter);
    for (const PlannedPattern* last = &planned; !last->pattern.then.empty();) {
        const PlannedPattern* next = findNamed(all, last->pattern.then);
        if (!next)
            break;
        const ReadResult& results = trial.followUps.empty() ? trial.result : trial.followUps.back().result;
        trial.followUps.push_back(at(next->name, [&] {
            return follow(engine, last->plan->table, results.returned, admitted, *next, task);
        }));
        last = next;
    }
    return trial;
}

AnswerDifference compareWithMeaning(const QueryEngine& engine, const PlannedPattern& planned,
                                    const Trial& trial, Task& task) {
    const Meaning& meaning = *planned.meaning;
    if (meaning.returns.empty())
        return {};
    return differenceFrom(meaning, meantRecords(engine, meaning, trial.parameters, task),
                          trial.result.returned);
}

} // namespace keyloom
