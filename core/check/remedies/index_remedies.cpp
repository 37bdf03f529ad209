#include "core/check/remedies/index_remedies.h"

#include "core/check/remedies/plan_remedies.h"
#include "core/design/designer.h"

namespace keyloom::check {
namespace {

/// The designer runs when the remedy is first tried, and applying it later only takes the result.
Remedy designing(std::string title, const PlannedPattern& planned, bool keepTableKeys) {
    const auto design = [derive = derivePlanOf(planned).apply, name = planned.name,
                         keepTableKeys](Model model) {
        derive(model);
        Design made = designKeys(model, {.keepTableKeys = keepTableKeys, .filters = false, .only = name});
        if (!made.unserved.empty() || made.model == model || (!keepTableKeys && !made.needsNewTable))
            throw Error("The designer has no such keys for " + name + '.');
        return std::move(made.model);
    };
    return {std::move(title), [design, designed = std::make_shared<std::optional<Model>>()](Model& model) {
                if (!*designed)
                    *designed = design(model);
                model = **designed;
            }};
}

} // namespace

void addIndexRemedies(const PlannedPattern& planned, Remedies& remedies) {
    if (planned.meaning.value().returns.empty())
        return;
    remedies.push_back(designing("Design an index key", planned, true));
    remedies.push_back(designing("Redesign the table", planned, false));
}

} // namespace keyloom::check
