#include "core/formats/model_file.h"

#include "core/support/error.h"
#include "core/support/files.h"

namespace keyloom {

LoadedModel loadModel(const std::string& path, Task& task) {
    const std::string text = readTextFile(path);
    task.throwIfCancelled();
    return at(displayName(path), [&] { return parseModel(text); });
}

void saveModel(const Model& model, const std::string& path, Task& task) {
    const std::string text = modelToText(model);
    task.throwIfCancelled();
    writeFile(path, text);
}

} // namespace keyloom
