#pragma once

#include "core/keys/chart.h"

namespace keyloom {

/// Its position in its list, if the model has it. Patterns count as patternNames lists them.
std::optional<std::size_t> positionOf(const Model& model, const Subject& subject);
/// What stands for `subject` after an edit: itself, the part that took its place by a rename, or the
/// nearest thing that is left.
Subject followSubject(const Model& before, const Model& after, const Subject& subject);
/// Likewise for the attribute or key that an entity's subject names; empty if it is gone.
std::string followPart(const ChartEntry& before, const ChartEntry& after, const TableLayout& table,
                       const std::string& part);
/// Deletes the table, index, entity, link or pattern.
void deleteSubject(Model& model, const Subject& subject);

} // namespace keyloom
