#include "core/check/remedies/plan_remedies.h"
#include "core/check/rules/rules.h"
#include "core/check/wording.h"

namespace keyloom::check {
namespace {

void find(const Report& report, std::vector<Finding>& findings) {
    for (std::size_t read = 0; read < report.plans.size(); ++read) {
        const PlannedPattern& planned = report.plans[read];
        if (!report.proofs[read].drops || !planned.pattern.limit)
            continue;
        const std::string tested = listInWords(attributesOf(planned.plan->filter));
        const auto limit = static_cast<std::size_t>(*planned.pattern.limit);
        findings.push_back(
            aboutRead(report, planned,
                      fmt::format(" reads {} and only then filters on {}, so a page can come back {}.",
                                  counted(limit, "item"), tested, limit == 1 ? "empty" : "short or empty"),
                      fmt::format("Put {} into a key, or follow pages until the limit is met.", tested)));
    }
}

} // namespace

const Rule limitBeforeFilter{
    .name = "limit-before-filter",
    .severity = Severity::Warning,
    .summary = "A limited, filtered page can come back short or empty.",
    .reason = "DynamoDB's `Limit` counts the items read, not those returned. Keyloom follows pages until the "
              "limit is met, which can take many requests; code that reads one page gets too few records.",
    .bad = R"("entities": [{"name": "Task", "attributes": {"status": "string"},
              "keys": {"PK": "List#{listId}", "SK": "{taskId}"}}],
"patterns": [{"name": "next", "returns": ["Task"], "given": ["listId", "status"], "limit": 1}])",
    .good = R"("entities": [{"name": "Task", "attributes": {"status": "string"},
              "keys": {"PK": "List#{listId}", "SK": "{status}#{taskId}"}}],
"patterns": [{"name": "next", "returns": ["Task"], "given": ["listId", "status"], "limit": 1}])",
    .check = find,
    .remedies = readRemedies};

} // namespace keyloom::check
