#include "core/prove/answer.h"

#include "core/prove/solver.h"
#include "core/prove/trial.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::prove {
namespace {

using Fault = Witness::Fault;

/// Witnesses are sought for only this many open questions, as a search that fails is slow.
constexpr std::size_t mostSearches = 8;

std::string faultInWords(const Chart& chart, const Question& question) {
    const std::string& first = chart.entries[question.entries.front()].name;
    const std::string& last = chart.entries[question.entries.back()].name;
    const std::string records =
        first == last ? "two records of " + first : "records of " + first + " and " + last;
    switch (question.fault) {
    case Fault::Missing:
        return "the plan misses a record of " + first;
    case Fault::Extra:
        return "the plan returns an unwanted record of " + first;
    case Fault::AlsoRead:
        return "the key condition reads an unwanted record of " + first;
    case Fault::OutOfOrder:
        return records + " come in the wrong order";
    default:
        return records + " share a primary key";
    }
}

bool hasComputedVariable(const Scenario& scenario) {
    return std::ranges::any_of(scenario.variables(),
                               [](const Variable& each) { return !each.attribute->computed.empty(); });
}

/// Why the question stays open, or nothing if its fault is impossible.
std::optional<std::string> doubtAbout(const Chart& chart, const Question& question, Effort effort) {
    Scenario scenario;
    pose(chart, question, Computed::NamedOnesWhole, scenario);
    const Outcome outcome = solve(scenario);
    if (outcome == Outcome::Impossible)
        return std::nullopt;
    if (hasComputedVariable(scenario)) {
        Scenario replaced;
        pose(chart, question, Computed::Replaced, replaced);
        if (solve(replaced) == Outcome::Impossible)
            return std::nullopt;
        scenario.doubt("It does not follow every effect of a computed attribute.");
    }
    std::string reason = fmt::format("The prover can't rule out that {}{}.", faultInWords(chart, question),
                                     effort == Effort::FindWitness ? ", and found no example" : "");
    if (outcome == Outcome::TooLarge)
        reason += " There are too many cases to follow.";
    else if (!scenario.doubts().empty())
        reason += " " + join(scenario.doubts(), " ");
    return reason;
}

std::optional<Witness> witnessFor(const Chart& chart, const Question& question) {
    std::optional<Witness> found;
    for (const Computed computed : {Computed::NamedOnesWhole, Computed::Replaced}) {
        Scenario scenario;
        pose(chart, question, computed, scenario);
        const Trial trial(chart, question, scenario);
        const bool isDone = searchAssignments(scenario, chart.delimiter, [&](const Assignment& assignment) {
            Trial::Result result = trial.run(assignment);
            const bool isClear = result.witness && !result.isRejected;
            if (isClear || !found)
                found = std::move(result.witness);
            return isClear;
        });
        if (isDone || !hasComputedVariable(scenario))
            break;
    }
    return found;
}

} // namespace

Proof answer(const Chart& chart, const std::vector<Question>& questions, Effort effort) {
    Proof proof{Verdict::Proved};
    std::size_t searches = 0;
    for (const Question& question : questions) {
        std::optional<std::string> doubt = doubtAbout(chart, question, effort);
        if (!doubt)
            continue;
        if (proof.proved())
            proof = {.reason = std::move(*doubt)};
        if (effort == Effort::ProofOnly || ++searches > mostSearches)
            break;
        if (std::optional<Witness> witness = witnessFor(chart, question))
            return {Verdict::Refuted, std::move(witness)};
    }
    return proof;
}

} // namespace keyloom::prove
