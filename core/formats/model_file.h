#pragma once

#include "core/model/model_json.h"
#include "core/support/task.h"

// In a model file, a path may stand for an entity's list of samples: "Ticket": "desk.samples/Ticket.jsonl".
// The same goes for a table's literal items.
namespace keyloom {

/// An entity with more samples has them saved in a file of their own.
constexpr std::size_t mostInlineSamples = 2000;
/// So has a table whose literal items take more memory: about 100,000 small ones.
constexpr std::size_t mostInlineItemBytes = 32 << 20;

/// Reads a Keyloom model and its sample files. Throws an Error that names the file, the place and the cause.
LoadedModel loadModel(const std::string& path, Task& task = Task::unwatched());
/// The same, for the file at `path` once its JSON is parsed.
LoadedModel modelFromFileJson(ValueView json, const std::string& path, Task& task = Task::unwatched());
/// With the records of `folder`/ENTITY.jsonl in place of the samples. An entity with no file has none.
Model withDataFolder(Model model, const std::string& folder, Task& task = Task::unwatched());

/// Replaces the file and its sample files as one: whenever it is stopped, the old or the new model is whole.
void saveModel(const Model& model, const std::string& path, Task& task = Task::unwatched());

} // namespace keyloom
