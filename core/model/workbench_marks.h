#pragma once

#include "core/model/model.h"

// Workbench lists each item once, under its table or under one facet. Keyloom has one list of literal
// items, so the import leaves a fingerprint where each item stood, by which the export knows it again.
namespace keyloom::workbench {

/// The field of a table's `workbench` that holds Keyloom's notes on the table as it was imported.
constexpr std::string_view notesField = "$imported";

std::string fingerprintOf(const Table& table, ValueView item);

struct Recognised {
    /// A position in the lists of fingerprints; none for a new item.
    std::optional<std::size_t> list;
    /// Whether it has the attribute names that it came with.
    bool sameNames = false;
};

/// Where each of the table's literal items came from, though its keys or its attributes may have changed.
std::vector<Recognised> recogniseItems(const Table& table, const std::vector<ValueView>& fingerprintLists);

} // namespace keyloom::workbench
