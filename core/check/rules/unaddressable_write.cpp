#include "core/check/remedies/plan_remedies.h"
#include "core/check/rules/rules.h"
#include "core/check/wording.h"

namespace keyloom::check {
namespace {

void find(const Report& report, std::vector<Finding>& findings) {
    for (const WriteImpact& write : report.writes)
        if (!write.lackingForKey.empty())
            findings.push_back(
                aboutWrite(report, write,
                           fmt::format(" can't find its {}: the table key needs {}, which {} not given.",
                                       report.chart->entries[write.entry].name,
                                       listInWords(write.lackingForKey), verbFor(write.lackingForKey)),
                           fmt::format("Add {} to what it is given, reading the record first if need be.",
                                       listInWords(write.lackingForKey))));
}

Remedies propose(const Report& report, const Finding& finding) {
    return {giveToWrite(finding.pattern, findNamed(report.writes, finding.pattern)->lackingForKey)};
}

} // namespace

const Rule unaddressableWrite{
    .name = "unaddressable-write",
    .summary = "An update or delete is not given enough to build the table key.",
    .reason = "DynamoDB writes only by the whole primary key, never through an index.",
    .bad = R"("entities": [{"name": "Task", "keys": {"PK": "List#{listId}", "SK": "Task#{taskId}"}}],
"patterns": [{"name": "dropTask", "delete": "Task", "given": ["taskId"]}])",
    .good = R"("entities": [{"name": "Task", "keys": {"PK": "List#{listId}", "SK": "Task#{taskId}"}}],
"patterns": [{"name": "dropTask", "delete": "Task", "given": ["taskId", "listId"]}])",
    .check = find,
    .remedies = propose};

} // namespace keyloom::check
