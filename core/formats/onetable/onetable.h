#pragma once

#include "core/model/model_json.h"

// A schema for the OneTable library, as JSON.
namespace keyloom {

bool isOneTable(ValueView json);
/// A schema names no table, so the file's `path` does. Throws an Error with a JSON path.
LoadedModel importOneTable(ValueView json, const std::string& path);

} // namespace keyloom
