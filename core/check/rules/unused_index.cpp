#include "core/check/rules/rules.h"
#include "core/check/wording.h"
#include "core/edit/subjects.h"

#include <set>

namespace keyloom::check {
namespace {

void find(const Report& report, std::vector<Finding>& findings) {
    std::set<std::pair<std::size_t, std::size_t>> read;
    // A pattern with a fault still shows which index it is meant for.
    Names meant;
    for (const PlannedPattern& planned : report.plans) {
        if (const Plan* plan = provedPlan(planned))
            read.emplace(plan->table, plan->index);
        else
            meant.push_back(planned.pattern.index);
    }
    for (std::size_t position = 0; position < report.chart->tables.size(); ++position) {
        const TableLayout& table = report.chart->tables[position];
        for (std::size_t index = 1; index < table.indexes.size(); ++index)
            if (const std::string& name = table.indexes[index].name;
                !read.contains({position, index}) && !contains(meant, name))
                findings.push_back({name + " is read by no pattern.",
                                    "Add the pattern that it is for, or delete the index.",
                                    Subject::ofIndex(table.name, name)});
    }
}

Remedies propose(const Report& /*report*/, const Finding& finding) {
    return {{"Delete " + finding.cause.name,
             [index = finding.cause](Model& model) { deleteSubject(model, index); }, true}};
}

} // namespace

const Rule unusedIndex{
    .name = "unused-index",
    .severity = Severity::Note,
    .summary = "No pattern reads the index.",
    .reason = "Every write of an item that it holds is paid for twice, and so is the storage.",
    .bad =
        R"("tables": [{"name": "App", "partitionKey": "PK", "indexes": [{"name": "ByCity", "partitionKey": "city"}]}],
"entities": [{"name": "Shop", "id": "{shopId}", "attributes": {"city": "string"}}])",
    .good =
        R"("tables": [{"name": "App", "partitionKey": "PK", "indexes": [{"name": "ByCity", "partitionKey": "city"}]}],
"entities": [{"name": "Shop", "id": "{shopId}", "attributes": {"city": "string"}}],
"patterns": [{"name": "shopsInCity", "returns": ["Shop"], "given": ["city"]}])",
    .check = find,
    .remedies = propose};

} // namespace keyloom::check
