#include "core/formats/model_file.h"

#include "core/dynamo/json.h"
#include "core/support/error.h"
#include "core/support/files.h"

#include <sstream>

namespace keyloom {

LoadedModel loadModel(const std::string& path, Task& task) {
    const std::string text = readTextFile(path);
    return modelFromFileJson(at(displayName(path), [&] { return parseJson(text); }), path, task);
}

LoadedModel modelFromFileJson(ValueView json, const std::string& path, Task& task) {
    task.throwIfCancelled();
    return at(displayName(path), [&] { return modelFromJson(json); });
}

Model withDataFolder(Model model, const std::string& folder, Task& task) {
    for (Entity& entity : model.entities) {
        task.throwIfCancelled();
        std::istringstream lines(readTextFile(folder + '/' + entity.name + ".jsonl"));
        RecordSetBuilder records;
        for (std::string line; std::getline(lines, line);)
            records.add(parseJson(line));
        entity.samples = records.finish();
    }
    return model;
}

void saveModel(const Model& model, const std::string& path, Task& task) {
    const std::string text = modelToText(model);
    task.throwIfCancelled();
    writeFile(path, text);
}

} // namespace keyloom
