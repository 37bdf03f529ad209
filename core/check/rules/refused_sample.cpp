#include "core/check/rules/rules.h"
#include "core/check/sample_findings.h"

namespace keyloom::check {
namespace {

void find(const Report& report, std::vector<Finding>& findings) {
    addSampleFindings(
        report, [](const SampleFault& fault) { return fault.refusal && !fault.refusal->isOversized(); },
        "Correct the record, or change the attribute so that it takes this value.", findings);
}

} // namespace

const Rule refusedSample{
    .name = "refused-sample",
    .severity = Severity::Warning,
    .summary = "A sample gives no item.",
    .reason =
        "Proofs cover only the records that the model accepts. If real data looks like this sample, the "
        "model says less than it should. The first five of each entity are listed.",
    .bad = R"("entities": [{"name": "Tag", "id": "{label}"}],
"samples": {"Tag": [{"label": "C#"}]})",
    .good = R"("entities": [{"name": "Tag", "id": "{label}", "attributes": {"label": {"freeText": true}}}],
"samples": {"Tag": [{"label": "C#"}]})",
    .check = find};

} // namespace keyloom::check
