#include "core/check/remedies/index_remedies.h"
#include "core/check/remedies/plan_remedies.h"
#include "core/check/rules/rules.h"
#include "core/check/wording.h"

namespace keyloom::check {
namespace {

void find(const Report& report, std::vector<Finding>& findings) {
    for (const PlannedPattern& planned : report.plans) {
        const bool isRejected = planned.rejection && planned.rejection->unprojected().empty();
        if (!isRejected && !(planned.obstacle && planned.obstacle->kind == Obstacle::Kind::Consistency))
            continue;
        findings.push_back(aboutRead(report, planned, " would be rejected by DynamoDB: " + planned.fault(),
                                     isRejected ? "Correct the plan, or remove it to have one derived."
                                                : "Read the table or a local index, or drop consistent."));
    }
}

Remedies propose(const Report& report, const Finding& finding) {
    const PlannedPattern& planned = *findNamed(report.plans, finding.pattern);
    Remedies remedies = planRemedies(report, planned);
    if (planned.pattern.consistent)
        remedies.push_back(editPattern(
            "Drop consistency", planned, [](Pattern& pattern) { pattern.consistent = false; }, true));
    addIndexRemedies(planned, remedies);
    return remedies;
}

} // namespace

const Rule invalidQuery{
    .name = "invalid-query",
    .summary = "DynamoDB would reject the plan.",
    .reason = "A key condition needs `=` on the partition key and at most one test of the sort key. A filter "
              "can't test the keys of the index that is queried, and a global index has no consistent reads.",
    .bad = R"x("entities": [{"name": "Order", "keys": {"PK": "Shop#{shopId}", "SK": "Order#{orderId}"}}],
"patterns": [{"name": "orders", "returns": ["Order"], "given": ["shopId"],
              "keyCondition": "begins_with(PK, 'Shop#{shopId}')"}])x",
    .good = R"("entities": [{"name": "Order", "keys": {"PK": "Shop#{shopId}", "SK": "Order#{orderId}"}}],
"patterns": [{"name": "orders", "returns": ["Order"], "given": ["shopId"],
              "keyCondition": "PK = 'Shop#{shopId}'"}])",
    .check = find,
    .remedies = propose};

} // namespace keyloom::check
