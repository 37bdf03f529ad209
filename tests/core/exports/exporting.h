#pragma once

#include "core/exports/export_formats.h"
#include "core/formats/exported.h"
#include "tests/support/testing.h"

// What the tests of exports share.
namespace keyloom::testing {

Exported exportOf(const Model& model, std::string_view format, const std::string& pattern = {},
                  const std::map<std::string, std::string>& parameters = {});

/// Every kind of table, with names and values that are syntax in some target.
Model awkwardModel();
/// Shards, filters, and writes with markers, counters, copies and sparse keys.
Model clubModel();
/// Those two and the bundled examples.
std::vector<Model> exportedModels();

/// A map's JSON with its fields sorted, or a list's with its elements sorted too, a line each.
std::string sortedJson(ValueView value);

} // namespace keyloom::testing
