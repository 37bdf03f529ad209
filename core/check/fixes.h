#pragma once

#include "core/check/fix_preview.h"
#include "core/check/rule.h"

namespace keyloom {

/// A remedy that was tried on a copy of the model, where it removed its finding and added no error.
struct Fix : Remedy {
    /// Stored items would need other keys.
    bool changesKeys = false;
    std::vector<FieldChange> preview;
};

/// Up to `most` fixes for one of the report's findings, best first. Each try costs about one re-check.
/// Apply them only to the report's model.
std::vector<Fix> fixesFor(const Report& report, const Finding& finding, std::size_t most = 1,
                          Task& task = Task::unwatched());

enum class FixScope { KeepKeys, ChangeKeys };

struct AppliedFix {
    /// The message of the finding that it removed.
    std::string finding;
    Fix fix;
};

/// Applies fixes, gravest finding first, until none is left in `scope`, and leaves the mended model's report
/// in `report`. It passes over trade-offs and accepted findings.
std::vector<AppliedFix> applyFixes(Report& report, FixScope scope, Task& task = Task::unwatched());

} // namespace keyloom
