#include "core/check/rules/rules.h"
#include "core/check/wording.h"

namespace keyloom::check {
namespace {

void find(const Report& report, std::vector<Finding>& findings) {
    for (std::size_t read = 0; read < report.plans.size(); ++read)
        if (report.plans[read].canRun() && report.proofs[read].verdict == Verdict::Unknown)
            findings.push_back(aboutRead(report, report.plans[read],
                                         " is not proved. " + report.proofs[read].reason,
                                         "State what it returns and is given, or have its plan derived."));
    for (const Prover::KeyClash& clash : report.clashes) {
        if (clash.proof.witness)
            continue;
        const ChartEntry& entry = report.chart->entries[clash.first];
        const std::string& other = report.chart->entries[clash.second].name;
        findings.push_back(
            aboutKey(report, entry, report.chart->tableOf(entry).primary().keys().back(),
                     fmt::format("'s keys are not proved to differ{}. {}",
                                 other == entry.name ? "" : " from " + other + "'s", clash.proof.reason),
                     "Start the key with a prefix, and put the delimiter between its values."));
        addOnce(findings.back().entities, other);
    }
}

} // namespace

const Rule unproved{
    .name = "unproved",
    .severity = Severity::Note,
    .summary = "A read or a table key could be neither proved right nor shown wrong.",
    .reason =
        "The finding says what could not be decided. A hand-written plan with no `returns` has nothing to "
        "be held against.",
    .bad = R"("entities": [{"name": "Order", "id": "{orderId}"}],
"patterns": [{"name": "getOrder", "keyCondition": "PK = 'Order#{orderId}'"}])",
    .good = R"("entities": [{"name": "Order", "id": "{orderId}"}],
"patterns": [{"name": "getOrder", "returns": ["Order"], "given": ["orderId"],
              "keyCondition": "PK = 'Order#{orderId}'"}])",
    .check = find};

} // namespace keyloom::check
