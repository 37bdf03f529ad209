#include "app/cli/model_input.h"
#include "app/cli/terminal.h"
#include "core/exports/export_formats.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/same_file.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::cli {
namespace {

class ExportCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        m_input.declare(arguments);
        arguments.required("--to", m_format, "The format: " + listInWords(exportFormatIds(), "or"));
        arguments.option("-o,--output", m_output, "Write to this file");
    }

    Status run() override {
        const ExportFormat& format = at("--to", [&]() -> auto& { return exportFormat(m_format); });
        refuseToReplace(m_input.path, m_output);
        const ExportInput input{.model = std::make_shared<const Model>(m_input.load())};
        Warnings warnings;
        writeFile(m_output, [&](const Sink& sink) {
            warnings = format.write(input, sink, Progress("Exporting").task());
        });
        for (const std::string& warning : warnings)
            printWarning(warning);
        return Status::Fine;
    }

private:
    ModelInput m_input;
    std::string m_format;
    std::string m_output = "-";
};

const Registration<ExportCommand> registration("export", "Write a model in another tool's format");

} // namespace
} // namespace keyloom::cli
