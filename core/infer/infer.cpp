#include "core/infer/infer.h"

#include "core/infer/proposal.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace keyloom {

std::string Inference::summary() const {
    const std::string found =
        newEntities == 0 ? "Found no new entity" : "Found " + counted(newEntities, "entity", "entities");
    if (literal == 0)
        return fmt::format("{} in {}.", found, counted(recovered, "item"));
    return fmt::format("{} in {}; {} literal.", found, counted(recovered + literal, "item"),
                       counted(literal, "stays", "stay"));
}

bool hasLiteralItems(const Model& model) {
    return std::ranges::any_of(model.tables, [](const Table& table) { return !table.items.empty(); });
}

Inference inferEntities(const Model& model, Task& task) {
    return Proposal(model, task).inference();
}

} // namespace keyloom
