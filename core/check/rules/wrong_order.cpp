#include "core/check/remedies/plan_remedies.h"
#include "core/check/rules/rules.h"
#include "core/check/wording.h"

namespace keyloom::check {
namespace {

std::string adviceFor(const PlannedPattern& planned, const Witness& witness) {
    const Meaning& meaning = *planned.meaning;
    if (provedPlan(planned)->operation == Plan::Operation::Scan)
        return "A Scan has no order. Query an index that has one, or sort the results in the application.";
    if (witness.attributes.empty())
        return fmt::format("Give {} a sort key that comes first in the direction of the read.",
                           planned.pattern.with);
    return fmt::format("Put {} first in the sort key after what is given, and pad it if it is a number.",
                       meaning.orderBy);
}

void find(const Report& report, std::vector<Finding>& findings) {
    for (std::size_t read = 0; read < report.plans.size(); ++read) {
        const PlannedPattern& planned = report.plans[read];
        const std::vector<Witness>& faults = report.proofs[read].faults;
        const auto witness = std::ranges::find(faults, Witness::Fault::OutOfOrder, &Witness::fault);
        if (witness != faults.end() && choosesItsRead(planned))
            findings.push_back(aboutRead(report, planned,
                                         fmt::format(" {}.", storyOf(*report.chart, planned, *witness)),
                                         adviceFor(planned, *witness), &*witness));
    }
}

} // namespace

const Rule wrongOrder{
    .name = "wrong-order",
    .summary = "Results can come in another order than `orderBy`.",
    .reason =
        "A string key sorts by its bytes, so 10 comes before 9, and by whatever comes first in it. With a "
        "`limit`, the wrong order is also the wrong records.",
    .bad =
        R"("entities": [{"name": "Revision", "attributes": {"number": {"type": "integer", "min": 0, "max": 9999}},
              "keys": {"PK": "Page#{pageId}", "SK": "Rev#{number}"}}],
"patterns": [{"name": "history", "returns": ["Revision"], "given": ["pageId"], "orderBy": "number",
              "keyCondition": "PK = 'Page#{pageId}'"}])",
    .good =
        R"("entities": [{"name": "Revision", "attributes": {"number": {"type": "integer", "min": 0, "max": 9999}},
              "keys": {"PK": "Page#{pageId}", "SK": "Rev#{number|pad:4}"}}],
"patterns": [{"name": "history", "returns": ["Revision"], "given": ["pageId"], "orderBy": "number",
              "keyCondition": "PK = 'Page#{pageId}'"}])",
    .check = find,
    .remedies = readRemedies};

} // namespace keyloom::check
