#pragma once

#include "core/formats/exported.h"
#include "core/model/model.h"
#include "core/support/task.h"

// A data layer is one file of code that reads and writes a model's records; docs/data-layers.md describes it.
// What can't be generated right is left out, with a warning and a comment.
namespace keyloom {

/// For the AWS SDK for JavaScript, version 3.
Exported exportTypeScript(const Model& model, Task& task = Task::unwatched());
/// For boto3.
Exported exportPython(const Model& model, Task& task = Task::unwatched());

} // namespace keyloom
