#include "core/planner/planned_patterns.h"

#include "core/dynamo/condition_syntax.h"
#include "core/plan/plan_requests.h"
#include "core/plan/written_plan.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

std::string summaryOf(const TableLayout& table, const Plan& plan) {
    std::vector<std::string> parts{std::string(operationName(plan.operation))};
    if (plan.index != 0)
        parts.push_back(table.indexes[plan.index].name);
    std::size_t requests = 1;
    for (const ShardFanOut& shard : plan.shards)
        requests *= shard.count;
    if (!plan.shards.empty())
        parts.push_back(counted(requests, "shard"));
    if (!plan.filter.isEmpty())
        parts.emplace_back("filter");
    return join(parts, " · ");
}

std::vector<std::string> linesOf(const Chart& chart, const PlannedPattern& planned) {
    const Plan& plan = *planned.plan;
    const TableLayout& table = chart.tables[plan.table];
    const ReadRequest request = unboundRequest(chart, *planned.meaning, plan);
    std::vector<std::string> lines{
        fmt::format("{} {}", operationName(plan.operation),
                    plan.index == 0 ? table.name : table.indexes[plan.index].name)};
    for (const Condition& clause : conjunctsOf(plan.keyCondition))
        lines.push_back(toText(clause));
    for (const ShardFanOut& shard : plan.shards)
        lines.push_back(
            fmt::format("for each {{{}}} from 0 to {}, merged", shard.parameter, shard.count - 1));
    if (!plan.filter.isEmpty())
        lines.push_back("filter " + toText(plan.filter));
    std::vector<std::string> manner;
    if (request.descending)
        manner.emplace_back("descending");
    if (request.limit)
        manner.push_back(fmt::format("limit {}", *request.limit));
    if (request.consistent)
        manner.emplace_back("consistent");
    if (!manner.empty())
        lines.push_back(join(manner, ", "));
    if (!planned.pattern.then.empty())
        lines.push_back(fmt::format("then {} for each result", planned.pattern.then));
    return lines;
}

/// The follower must exist, must not lead back, and must find its parameters in the results.
void checkFollower(const Model& model, const Chart& chart, const std::vector<ReadPattern>& reads,
                   const PlannedPattern& first) {
    const Pattern& follower = readPatternNamed(reads, first.pattern.then);
    std::vector<std::string> passed{first.name};
    for (const Pattern* next = &follower; !next->then.empty(); next = &readPatternNamed(reads, next->then)) {
        if (contains(passed, next->name))
            throw Error(fmt::format("The chain comes back to {}, so it would never end.", next->name));
        passed.push_back(next->name);
    }
    const Meaning meaning = at(follower.name, [&] { return meaningOf(model, chart, follower); });
    for (const Attribute& parameter : meaning.parameters) {
        const auto supplies = [&](std::size_t entry) {
            return findNamed(chart.entries[entry].attributes, parameter.name) ||
                   (entry < model.entities.size() &&
                    contains(model.entities[entry].samples.names(), parameter.name));
        };
        if (!first.meaning->returns.empty() && std::ranges::none_of(first.meaning->returns, supplies) &&
            !findNamed(first.meaning->parameters, parameter.name))
            throw Error(
                fmt::format("{} needs {}, which the results do not have.", follower.name, parameter.name));
    }
}

std::variant<Plan, Obstacle> planOf(const Chart& chart, const Prover& prover, const PlannedPattern& planned) {
    const Pattern& pattern = planned.pattern;
    if (hasWrittenPlan(pattern))
        return writtenPlan(chart, *planned.meaning, pattern);
    PlanningOptions options{.allowScan = pattern.scan};
    if (!pattern.index.empty())
        options.index =
            at("index", [&] { return indexNamed(chart.tables[planned.meaning->table], pattern.index); });
    return derivePlan(chart, prover, *planned.meaning, options);
}

} // namespace

void adoptPlan(PlannedPattern& planned, const Chart& chart, Plan plan) {
    planned.rejection = rejectionOf(chart, *planned.meaning, plan);
    planned.summary = summaryOf(chart.tables[plan.table], plan);
    planned.plan = std::move(plan);
    planned.lines = linesOf(chart, planned);
}

PlannedPattern planPattern(const Model& model, const Chart& chart, const Prover& prover,
                           const std::vector<ReadPattern>& reads, const ReadPattern& read) {
    PlannedPattern planned{read.pattern.name, read.fromLink, read.pattern};
    try {
        planned.meaning = meaningOf(model, chart, read.pattern);
        if (!read.pattern.then.empty())
            at("then", [&] { checkFollower(model, chart, reads, planned); });
        std::variant<Plan, Obstacle> outcome = planOf(chart, prover, planned);
        if (Plan* plan = std::get_if<Plan>(&outcome)) {
            adoptPlan(planned, chart, std::move(*plan));
            return planned;
        }
        planned.obstacle = std::get<Obstacle>(std::move(outcome));
    } catch (const Error& error) {
        planned.obstacle = {Obstacle::Kind::Invalid, error.what()};
    }
    planned.summary = "No plan";
    planned.lines = {planned.obstacle->reason};
    return planned;
}

std::vector<PlannedPattern> planPatterns(const Model& model, const Chart& chart, Task& task) {
    const std::vector<ReadPattern> reads = readPatternsOf(model, chart);
    const Prover prover(chart);
    std::vector<PlannedPattern> planned(reads.size());
    std::atomic<std::size_t> done = 0;
    parallelFor(reads.size(), [&](std::size_t i) {
        task.report(done++, reads.size());
        planned[i] = planPattern(model, chart, prover, reads, reads[i]);
    });
    return planned;
}

std::vector<PlannedPattern> planChain(const Model& model, const Chart& chart, std::string_view name) {
    const std::vector<ReadPattern> reads = readPatternsOf(model, chart);
    const Prover prover(chart);
    std::vector<PlannedPattern> chain;
    for (std::string next(name); chain.empty() || (chain.back().canRun() && !next.empty());
         next = chain.back().pattern.then) {
        const Pattern& pattern = readPatternNamed(reads, next);
        chain.push_back(
            planPattern(model, chart, prover, reads, {pattern, findNamed(model.links, next) != nullptr}));
    }
    return chain;
}

} // namespace keyloom
