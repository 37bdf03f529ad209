#include "core/check/remedies/plan_remedies.h"
#include "core/check/rules/rules.h"
#include "core/check/wording.h"

namespace keyloom::check {
namespace {

std::string adviceFor(const Chart& chart, const PlannedPattern& planned, const Witness& witness) {
    const Plan& plan = *provedPlan(planned);
    if (!isInIndex(chart, plan, witness))
        return fmt::format("Give every record the keys of {}, or leave such records out "
                           "of the pattern with \"where\".",
                           indexOf(chart, plan).name);
    if (witness.fault == Witness::Fault::Missing)
        return "Make the key condition take in the keys as the chart writes them, or have the plan derived.";
    return contains(planned.meaning->entries(), witness.records[0].entry)
               ? "End the key condition's prefix with the delimiter, add a filter, or have the plan derived."
               : fmt::format("Narrow the key condition, or give {} keys that it can't match.",
                             chart.entries[witness.records[0].entry].name);
}

void find(const Report& report, std::vector<Finding>& findings) {
    for (std::size_t read = 0; read < report.plans.size(); ++read) {
        const PlannedPattern& planned = report.plans[read];
        for (const Witness& witness : report.proofs[read].faults)
            if (witness.fault != Witness::Fault::OutOfOrder && choosesItsRead(planned))
                findings.push_back(aboutRead(report, planned,
                                             fmt::format(" {}.", storyOf(*report.chart, planned, witness)),
                                             adviceFor(*report.chart, planned, witness), &witness));
    }
}

} // namespace

const Rule wrongResult{
    .name = "wrong-result",
    .summary = "A plan can return a record outside the meaning, or miss one inside it.",
    .reason =
        "Samples seldom show this: it takes user 1 beside user 10, or a sale on the last day of a range. "
        "The usual causes are a prefix that stops short of the delimiter, a bound that stops short of the "
        "rest of the key, and an index that some records lack the keys for.",
    .bad =
        R"x("entities": [{"name": "Order", "keys": {"PK": "Shop#{shopId}", "SK": "User#{userId}#Order#{orderId}"}}],
"patterns": [{"name": "ordersOfUser", "returns": ["Order"], "given": ["shopId", "userId"],
              "keyCondition": "PK = 'Shop#{shopId}' AND begins_with(SK, 'User#{userId}')"}])x",
    .good =
        R"x("entities": [{"name": "Order", "keys": {"PK": "Shop#{shopId}", "SK": "User#{userId}#Order#{orderId}"}}],
"patterns": [{"name": "ordersOfUser", "returns": ["Order"], "given": ["shopId", "userId"],
              "keyCondition": "PK = 'Shop#{shopId}' AND begins_with(SK, 'User#{userId}#')"}])x",
    .check = find,
    .remedies = readRemedies};

} // namespace keyloom::check
