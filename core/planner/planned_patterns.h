#pragma once

#include "core/plan/meaning.h"
#include "core/planner/planner.h"
#include "core/support/task.h"

namespace keyloom {

/// A read pattern, and how it is done or why it can't be.
struct PlannedPattern {
    std::string name;
    bool fromLink = false;
    /// For a link, with `returns` and `given` filled in.
    Pattern pattern;
    /// Absent if the pattern has a fault; the obstacle then says which.
    std::optional<Meaning> meaning;
    /// Derived or hand-written. Exactly one of `plan` and `obstacle` is present.
    std::optional<Plan> plan;
    std::optional<Obstacle> obstacle;
    /// Why DynamoDB would reject a hand-written plan.
    std::optional<Rejection> rejection;
    /// "GetItem", "Query · GSI1", "Query · 8 shards · filter", "No plan".
    std::string summary;
    /// The plan, a line for each part; or the reason that there is none.
    std::vector<std::string> lines;

    bool canRun() const { return plan && !rejection; }
    /// Why it can't run.
    std::string fault() const { return obstacle ? obstacle->reason : rejection ? rejection->what() : ""; }
};

/// Every read of the model, in the order of readPatternsOf. It throws nothing but Cancelled.
std::vector<PlannedPattern> planPatterns(const Model& model, const Chart& chart,
                                         Task& task = Task::unwatched());

/// One of `reads`, which are the model's.
PlannedPattern planPattern(const Model& model, const Chart& chart, const Prover& prover,
                           const std::vector<ReadPattern>& reads, const ReadPattern& read);

/// The named read, then those that follow it through `then`. Throws an Error if there is no such read.
std::vector<PlannedPattern> planChain(const Model& model, const Chart& chart, std::string_view name);

/// Sets the plan, with its rejection, summary and lines. `planned` needs its meaning.
void adoptPlan(PlannedPattern& planned, const Chart& chart, Plan plan);

} // namespace keyloom
