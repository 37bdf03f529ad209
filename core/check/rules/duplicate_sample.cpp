#include "core/check/rules/rules.h"
#include "core/check/sample_findings.h"

namespace keyloom::check {
namespace {

void find(const Report& report, std::vector<Finding>& findings) {
    addSampleFindings(
        report, [](const SampleFault& fault) { return fault.kind == SampleFault::Kind::DuplicateKey; },
        "Remove one of them, or put what tells them apart into the table key.", findings);
}

} // namespace

const Rule duplicateSample{.name = "duplicate-sample",
                           .severity = Severity::Warning,
                           .summary = "Two samples have the same primary key.",
                           .reason =
                               "DynamoDB keeps only the later one. The first five of each table are listed.",
                           .bad = R"("entities": [{"name": "Tag", "id": "{label}"}],
"samples": {"Tag": [{"label": "red"}, {"label": "red"}]})",
                           .good = R"("entities": [{"name": "Tag", "id": "{label}"}],
"samples": {"Tag": [{"label": "red"}, {"label": "blue"}]})",
                           .check = find};

} // namespace keyloom::check
