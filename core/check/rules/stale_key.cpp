#include "core/check/remedies/plan_remedies.h"
#include "core/check/rules/rules.h"
#include "core/check/wording.h"

namespace keyloom::check {
namespace {

void find(const Report& report, std::vector<Finding>& findings) {
    for (const WriteImpact& write : report.writes) {
        for (const WriteImpact::RebuiltKey& rebuilt : write.rebuiltKeys) {
            const TableLayout& table = report.chart->tableOf(report.chart->entries[write.entry]);
            if (rebuilt.lacking.empty() || table.primary().hasKey(rebuilt.key))
                continue;
            const std::string& key = table.keys[rebuilt.key].name;
            findings.push_back(
                aboutWrite(report, write,
                           fmt::format(" changes {}, but can't rebuild {} without knowing {}.",
                                       listInWords(rebuilt.changed), key, listInWords(rebuilt.lacking)),
                           fmt::format("Add {} to what it is given, or take it out of {}.",
                                       listInWords(rebuilt.lacking), key)));
            findings.back().attribute = key;
        }
    }
}

Remedies propose(const Report& report, const Finding& finding) {
    const WriteImpact& write = *findNamed(report.writes, finding.pattern);
    const TableLayout& table = report.chart->tableOf(report.chart->entries[write.entry]);
    const auto rebuilt = std::ranges::find(write.rebuiltKeys, table.keyPosition(finding.attribute).value(),
                                           &WriteImpact::RebuiltKey::key);
    return {giveToWrite(write.name, rebuilt->lacking)};
}

} // namespace

const Rule staleKey{
    .name = "stale-key",
    .summary = "An update changes one input of an index key, and does not know the others.",
    .reason =
        "An update expression can't join strings, so the caller must write the whole key. If it can't, the "
        "index goes on listing the record under its old value. The attributes in an index's `when` are "
        "inputs too, and an update does not know the result of what it `adds`.",
    .bad = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
            "indexes": [{"name": "GSI1", "partitionKey": "GSI1PK"}]}],
"entities": [{"name": "Job", "id": "{jobId}", "keys": {"GSI1PK": "{queueId}#{status}"}}],
"patterns": [{"name": "finish", "update": "Job", "given": ["jobId"], "sets": ["status"]}])",
    .good = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
            "indexes": [{"name": "GSI1", "partitionKey": "GSI1PK"}]}],
"entities": [{"name": "Job", "id": "{jobId}", "keys": {"GSI1PK": "{queueId}#{status}"}}],
"patterns": [{"name": "finish", "update": "Job", "given": ["jobId", "queueId"], "sets": ["status"]}])",
    .check = find,
    .remedies = propose};

} // namespace keyloom::check
