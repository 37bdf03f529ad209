#pragma once

#include "core/formats/exported.h"
#include "core/model/model_json.h"

// NoSQL Workbench's model file. What a Keyloom model has no field for stays in the `workbench` field of the
// model, table or index, in Workbench's own shape.
namespace keyloom {

bool isWorkbench(ValueView json);
/// Throws an Error with a JSON path.
LoadedModel importWorkbench(ValueView json);
Exported exportWorkbench(const Model& model);

} // namespace keyloom
