#pragma once

#include "core/model/model_json.h"
#include "core/support/task.h"

namespace keyloom {

/// Reads a Keyloom model. Throws an Error that names the file, the place and the cause.
LoadedModel loadModel(const std::string& path, Task& task = Task::unwatched());
/// The same, for the file at `path` once its JSON is parsed.
LoadedModel modelFromFileJson(ValueView json, const std::string& path, Task& task = Task::unwatched());
/// With the records of `folder`/ENTITY.jsonl in place of the samples.
Model withDataFolder(Model model, const std::string& folder, Task& task = Task::unwatched());

/// Replaces the file atomically.
void saveModel(const Model& model, const std::string& path, Task& task = Task::unwatched());

} // namespace keyloom
