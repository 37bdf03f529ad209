#include "core/check/rules/rules.h"
#include "core/check/wording.h"

namespace keyloom::check {
namespace {

constexpr std::string_view advice = "Correct the name or the value that the message points to.";

/// A pattern whose link or entity has a fault can only repeat it.
bool repeatsProblem(const Chart& chart, const std::string& pattern, const std::string& fault) {
    return std::ranges::any_of(chart.problems, [&](const Problem& problem) {
        return problem.subject == Subject::ofLink(pattern) || fault.ends_with(problem.message);
    });
}

void find(const Report& report, std::vector<Finding>& findings) {
    const Chart& chart = *report.chart;
    for (const Problem& problem : chart.problems)
        if (problem.kind == Problem::Kind::InvalidModel)
            findings.push_back(aboutProblem(problem, std::string(advice)));
    for (const PlannedPattern& planned : report.plans)
        if (planned.obstacle && planned.obstacle->kind == Obstacle::Kind::Invalid &&
            !repeatsProblem(chart, planned.name, planned.fault()))
            findings.push_back(aboutRead(report, planned, "'s " + planned.fault(), std::string(advice)));
    for (const WriteImpact& write : report.writes)
        if (!write.fault.empty() && !repeatsProblem(chart, write.name, write.fault))
            findings.push_back(
                {write.name + "'s " + write.fault, std::string(advice), Subject::ofPattern(write.name)});
}

} // namespace

const Rule invalidModel{
    .name = "invalid-model",
    .summary = "A name leads nowhere, links make a cycle, or DynamoDB would refuse a table.",
    .reason = "The rest of the design is still checked, but whatever depends on the faulty part is not. "
              "Mend these first.",
    .bad = R"("entities": [{"name": "Order", "id": "{orderId}"}],
"patterns": [{"name": "getOrder", "returns": ["Ordr"], "given": ["orderId"]}])",
    .good = R"("entities": [{"name": "Order", "id": "{orderId}"}],
"patterns": [{"name": "getOrder", "returns": ["Order"], "given": ["orderId"]}])",
    .check = find};

} // namespace keyloom::check
