#include "core/check/finding.h"

#include "core/support/error.h"
#include "core/support/text.h"

#include <array>

namespace keyloom {
namespace {

Acceptance acceptanceOf(const Finding& finding) {
    Acceptance acceptance{.rule = finding.rule,
                          .pattern = finding.pattern,
                          .entities = finding.entities,
                          .attribute = finding.attribute};
    if (finding.cause.kind == Subject::Kind::Table)
        acceptance.table = finding.cause.name;
    if (finding.cause.kind == Subject::Kind::Index) {
        acceptance.table = finding.cause.table;
        acceptance.index = finding.cause.name;
    }
    return acceptance;
}

bool namesNothing(const Acceptance& acceptance) {
    return acceptance.pattern.empty() && acceptance.entities.empty() && acceptance.table.empty() &&
           acceptance.index.empty() && acceptance.attribute.empty();
}

} // namespace

std::string_view nameOf(Severity severity) {
    constexpr std::array<std::string_view, 3> names{"error", "warning", "note"};
    return names[static_cast<std::size_t>(severity)];
}

std::string_view nameOf(Verdict verdict) {
    constexpr std::array<std::string_view, 3> names{"proved", "refuted", "unknown"};
    return names[static_cast<std::size_t>(verdict)];
}

bool isSameFault(const Finding& left, const Finding& right) {
    if (left.rule != right.rule || left.cause != right.cause || left.attribute != right.attribute ||
        left.sample != right.sample)
        return false;
    // Which entity a pattern's witness happens to use is no part of its fault.
    if (left.pattern.empty())
        return left.entities == right.entities;
    return left.rule != "wrong-result" || left.witness.value().fault == right.witness.value().fault;
}

bool accepts(const Acceptance& acceptance, const Finding& finding) {
    if (acceptance.rule != finding.rule)
        return false;
    const Acceptance exact = acceptanceOf(finding);
    if (namesNothing(acceptance))
        return namesNothing(exact);
    const auto matches = [&](std::string Acceptance::* name) {
        return (acceptance.*name).empty() || acceptance.*name == exact.*name;
    };
    return matches(&Acceptance::pattern) && matches(&Acceptance::table) && matches(&Acceptance::index) &&
           matches(&Acceptance::attribute) &&
           (acceptance.entities.empty() || std::ranges::is_permutation(acceptance.entities, exact.entities));
}

void acceptFinding(Model& model, const Finding& finding, std::string_view reason) {
    Acceptance acceptance = acceptanceOf(finding);
    acceptance.reason = trimmed(reason);
    if (acceptance.reason.empty())
        throw Error("Say why this finding can stay.");
    model.accepted.push_back(std::move(acceptance));
}

void withdrawAcceptance(Model& model, const Finding& finding) {
    std::erase_if(model.accepted, [&](const Acceptance& each) { return accepts(each, finding); });
}

} // namespace keyloom
