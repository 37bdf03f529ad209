#pragma once

#include "core/plan/naive_answer.h"
#include "core/plan/plan_run.h"
#include "core/planner/planned_patterns.h"

namespace keyloom {

/// A pattern that `then` ran once for each result of the one before it.
struct FollowUp {
    std::string pattern;
    /// The first call's request; its table, index and projection hold for all.
    std::optional<ReadRequest> request;
    std::size_t calls = 0;
    /// Of all calls, in turn.
    ReadResult result;
};

/// What a pattern did on the samples.
struct Trial {
    /// As admitted.
    Value parameters;
    /// Positions in the chart's tables, and in that table's indexes.
    std::size_t table = 0;
    std::size_t index = 0;
    /// One, or one for each shard.
    std::vector<ReadRequest> requests;
    /// The rows returned and dropped, with counts and read units.
    ReadResult result;
    /// Of the first request, with its values filled in.
    std::string keyCondition;
    std::string filter;
    std::vector<FollowUp> followUps;
};

/// Runs a pattern, and the `then` chain from it, which it finds in `all`. `parameters` is a map of plain
/// JSON values, as exampleParameters gives. Throws an Error if the pattern can't run or a value is refused.
Trial tryPattern(const QueryEngine& engine, const PlannedPattern& planned, ValueView parameters,
                 const std::vector<PlannedPattern>& all = {}, Task& task = Task::unwatched());

/// The rows that the trial missed, added or misplaced. It goes through every record of the entities, so
/// show the trial first. Empty for a pattern that states no meaning.
AnswerDifference compareWithMeaning(const QueryEngine& engine, const PlannedPattern& planned,
                                    const Trial& trial, Task& task = Task::unwatched());

} // namespace keyloom
