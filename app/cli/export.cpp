#include "app/cli/model_input.h"
#include "app/cli/named_values.h"
#include "app/cli/prices_input.h"
#include "app/cli/terminal.h"
#include "core/exports/export_formats.h"
#include "core/support/same_file.h"
#include "core/support/text.h"

namespace keyloom::cli {
namespace {

using Scope = ExportFormat::Scope;

class ExportCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        m_model.declareWithData(arguments);
        arguments.required("--to", m_format, "The format: " + listInWords(exportFormatIds(), "or"));
        arguments.option("--table", m_table, "For s3-import; by default, the first table");
        arguments.option("--pattern", m_pattern, "For aws-cli and partiql: the read or the write");
        arguments.repeated("--param", m_parameters,
                           "NAME=VALUE, for the pattern; one left out comes from the example or a sample");
        m_prices.declare(arguments);
        arguments.option("-o,--output", m_output, "The file to write; by default, standard output");
    }

    Status run() override {
        const ExportFormat& format = at("--to", [&]() -> auto& { return exportFormat(m_format); });
        checkChoices(format);
        refuseToReplace(m_model.path, m_output);
        refuseToReplace(m_prices.path, m_output);
        const ExportInput input{std::make_shared<const Model>(m_model.load()), m_table, m_pattern,
                                namedValues(m_parameters), m_prices.load()};
        Warnings warnings;
        try {
            writeFile(m_output, [&](const Sink& sink) {
                warnings = format.write(input, sink, Progress("Exporting").task());
            });
        } catch (const DesignFault& fault) {
            printError(displayName(m_model.path) + ": " + fault.what());
            return Status::Faults;
        }
        for (const std::string& warning : warnings)
            printWarning(warning);
        return Status::Fine;
    }

private:
    void checkChoices(const ExportFormat& format) const {
        if (format.scope == Scope::Pattern && m_pattern.empty())
            throw Error(format.id + " is for one access pattern. Name it with --pattern.");
        if (format.scope != Scope::Pattern && (!m_pattern.empty() || !m_parameters.empty()))
            throw Error(format.id + " is not for one access pattern. Leave out --pattern and --param.");
        if (format.scope != Scope::Table && !m_table.empty())
            throw Error(format.id + " is not for one table. Leave out --table.");
    }

    ModelInput m_model;
    std::string m_format;
    std::string m_table;
    std::string m_pattern;
    std::vector<std::string> m_parameters;
    PricesInput m_prices;
    std::string m_output = "-";
};

const Registration<ExportCommand> registration("export",
                                               "Write a model as infrastructure, code, data or a document");

} // namespace
} // namespace keyloom::cli
