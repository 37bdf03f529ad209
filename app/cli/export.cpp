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

std::vector<std::string> formatIds() {
    std::vector<std::string> ids;
    for (const ExportFormat& format : exportFormats())
        ids.push_back(format.id);
    return ids;
}

class ExportCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        m_input.declare(arguments);
        arguments.required("--to", m_format, "The format: " + listInWords(formatIds(), "or"));
        arguments.option("-o,--output", m_output, "Write to this file");
    }

    Status run() override {
        const auto format = std::ranges::find(exportFormats(), m_format, &ExportFormat::id);
        if (format == exportFormats().end())
            throw Error("--to", fmt::format("there is no format \"{}\". Choose {}.", m_format,
                                            listInWords(formatIds(), "or")));
        refuseToReplace(m_input.path, m_output);
        const Exported exported = format->write(m_input.load());
        writeFile(m_output, exported.text);
        for (const std::string& warning : exported.warnings)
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
