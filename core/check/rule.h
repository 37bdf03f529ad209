#pragma once

#include "core/check/report.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "core/writes/key_inputs.h"

#include <fmt/core.h>

namespace keyloom {

/// An edit that may mend a finding. It is offered only once it has been tried.
struct Remedy {
    /// For a button: "Use flat keys".
    std::string title;
    /// May throw an Error. It keeps nothing of the report.
    std::function<void(Model&)> apply;
    /// It gives something up, such as an index or consistency, so it is never applied in bulk.
    bool isTradeOff = false;
};
using Remedies = std::vector<Remedy>;

struct Rule {
    std::string_view name;
    Severity severity = Severity::Error;
    /// Where a sample has the fault, if that differs.
    std::optional<Severity> inSamples;
    /// The fault in a sentence, and then why it matters and what to do, in Markdown.
    std::string_view summary;
    std::string_view reason;
    /// The fields of a model that has the fault, and of the same model mended.
    std::string_view bad;
    std::string_view good;
    /// The report has everything but its findings.
    void (*check)(const Report& report, std::vector<Finding>& findings) = nullptr;
    /// Best first. Null if the rule has none.
    Remedies (*remedies)(const Report& report, const Finding& finding) = nullptr;
};

/// Errors first, with those that cause others before them.
const std::vector<const Rule*>& allRules();
/// Null if there is none.
const Rule* ruleNamed(std::string_view name);

} // namespace keyloom
