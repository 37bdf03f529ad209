#include "core/check/remedies/plan_remedies.h"
#include "core/check/rules/rules.h"
#include "core/check/wording.h"

namespace keyloom::check {
namespace {

void find(const Report& report, std::vector<Finding>& findings) {
    Names faultyLinks;
    for (const Problem& problem : report.chart->problems)
        if (problem.subject.kind == Subject::Kind::Link)
            faultyLinks.push_back(problem.subject.name);
    for (std::size_t read = 0; read < report.plans.size(); ++read) {
        const PlannedPattern& planned = report.plans[read];
        if (contains(faultyLinks, planned.name))
            continue;
        const std::vector<Witness>& faults = report.proofs[read].faults;
        if (planned.plan && planned.plan->operation == Plan::Operation::Scan && !planned.pattern.scan)
            findings.push_back(
                aboutRead(report, planned,
                          fmt::format(" has a filter but no key condition, so it would scan {}.",
                                      indexInWords(indexOf(*report.chart, *planned.plan))),
                          "Add a key condition, or allow a scan."));
        if (!planned.obstacle || planned.obstacle->kind < Obstacle::Kind::NoKey ||
            planned.obstacle->kind > Obstacle::Kind::Unordered ||
            (!faults.empty() && choosesItsRead(planned)))
            continue;
        if (faults.empty())
            findings.push_back(aboutRead(report, planned,
                                         planned.obstacle->kind == Obstacle::Kind::NoKey
                                             ? " has no key to use and would scan the table."
                                             : " has no key that is sure to give its answer.",
                                         planned.fault()));
        else
            findings.push_back(
                aboutRead(report, planned,
                          fmt::format(" has no key that serves it: reading {} {}.",
                                      indexInWords(indexOf(*report.chart, *provedPlan(planned))),
                                      storyOf(*report.chart, planned, faults[0])),
                          planned.fault(), faults.data()));
    }
}

Remedies propose(const Report& report, const Finding& finding) {
    const PlannedPattern& planned = *findNamed(report.plans, finding.pattern);
    Remedies remedies = readRemedies(report, finding);
    remedies.push_back(
        editPattern("Allow a scan", planned, [](Pattern& pattern) { pattern.scan = true; }, true));
    return remedies;
}

} // namespace

const Rule needsScan{
    .name = "needs-scan",
    .summary = "No key serves the pattern, and it does not say `scan`.",
    .reason =
        "A Scan reads and pays for the whole table. The rule also covers a pattern whose nearest key would "
        "miss records, return others or come in the wrong order; the finding then has an example.",
    .bad = R"("entities": [{"name": "User", "id": "{userId}", "attributes": {"email": "string"}}],
"patterns": [{"name": "userByEmail", "returns": ["User"], "given": ["email"]}])",
    .good = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
            "indexes": [{"name": "ByEmail", "partitionKey": "GSI1PK"}]}],
"entities": [{"name": "User", "id": "{userId}", "keys": {"GSI1PK": "Email#{email}"}}],
"patterns": [{"name": "userByEmail", "returns": ["User"], "given": ["email"]}])",
    .check = find,
    .remedies = propose};

} // namespace keyloom::check
