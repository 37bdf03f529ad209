#pragma once

#include "core/check/fixes.h"
#include "tests/support/testing.h"

namespace keyloom::testing {

inline Report checked(std::string_view fields) {
    return checkModel(modelOf(fields));
}

/// The rule of each finding that is not a note, in order.
inline std::string rulesOf(const Report& report) {
    std::vector<std::string> rules;
    for (const Finding& finding : report.findings)
        if (finding.severity != Severity::Note)
            rules.push_back(finding.rule);
    return join(rules, " ");
}

inline const Finding* findingOf(const Report& report, std::string_view rule) {
    const auto found = std::ranges::find(report.findings, rule, &Finding::rule);
    return found == report.findings.end() ? nullptr : &*found;
}

} // namespace keyloom::testing
