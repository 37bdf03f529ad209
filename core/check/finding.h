#pragma once

#include "core/model/problem.h"
#include "core/prove/proof.h"
#include "core/store/table_items.h"

namespace keyloom {

/// Gravest first.
enum class Severity { Error, Warning, Note };

/// "error", "warning" or "note".
std::string_view nameOf(Severity severity);
/// "proved", "refuted" or "unknown".
std::string_view nameOf(Verdict verdict);

/// A sample record or a literal item.
struct SamplePlace {
    /// A position in the chart's tables.
    std::size_t table = 0;
    ItemOrigin origin;
    bool operator==(const SamplePlace&) const = default;
};

struct Finding {
    /// One sentence, which starts with the name of its cause where it can.
    std::string message;
    /// A sentence that says how to mend it.
    std::string fix;
    /// For a chart cell, the entity with the key attribute as its part. A link's read is a pattern.
    Subject cause;
    std::vector<std::string> entities;
    /// The attribute or key attribute at fault, if one is.
    std::string attribute;
    std::optional<Witness> witness;
    std::optional<SamplePlace> sample;

    // The check fills in the rest.
    std::string rule;
    Severity severity = Severity::Error;
    /// The pattern or link that is the cause, if one is.
    std::string pattern;
    /// The reason given in the model, if it is accepted there. It then stays listed, but doesn't count.
    std::optional<std::string> accepted;

    bool countsAs(Severity level) const { return severity == level && !accepted; }
};

/// Whether both name the same fault, perhaps in two versions of a model.
bool isSameFault(const Finding& left, const Finding& right);

bool accepts(const Acceptance& acceptance, const Finding& finding);
/// Edits. A blank reason is refused.
void acceptFinding(Model& model, const Finding& finding, std::string_view reason);
void withdrawAcceptance(Model& model, const Finding& finding);

} // namespace keyloom
