#include "app/cli/model_input.h"

#include "app/cli/terminal.h"
#include "core/formats/model_file.h"
#include "core/support/files.h"

namespace keyloom::cli {

void ModelInput::declare(Arguments& arguments, const std::string& name) {
    arguments.required(name, path, "A Keyloom model file, or - for standard input");
}

void ModelInput::declareWithData(Arguments& arguments) {
    declare(arguments);
    arguments.option("--data", dataFolder, "A folder whose ENTITY.jsonl files replace the samples");
}

Model ModelInput::load() const {
    Progress progress("Reading " + displayName(path));
    LoadedModel loaded = loadModel(path, progress.task());
    for (const std::string& warning : loaded.warnings)
        printWarning(displayName(path) + ": " + warning);
    return dataFolder.empty() ? std::move(loaded.model)
                              : withDataFolder(std::move(loaded.model), dataFolder, progress.task());
}

} // namespace keyloom::cli
