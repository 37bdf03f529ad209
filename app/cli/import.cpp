#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/formats/formats.h"
#include "core/formats/model_file.h"
#include "core/support/files.h"
#include "core/support/same_file.h"

namespace keyloom::cli {
namespace {

class ImportCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        arguments.required("FILE", m_path, "The file to import; its format is recognised by content");
        arguments.option("-o,--output", m_output, "Write the model to this file");
    }

    Status run() override {
        refuseToReplace(m_path, m_output);
        const OpenedFile file = [&] {
            Progress progress("Importing");
            return openFile(m_path, progress.task());
        }();
        for (const std::string& warning : file.warnings)
            printWarning(displayName(m_path) + ": " + warning);
        saveModel(file.model, m_output);
        return Status::Fine;
    }

private:
    std::string m_path;
    std::string m_output = "-";
};

const Registration<ImportCommand> registration("import", "Make a model from another tool's file");

} // namespace
} // namespace keyloom::cli
