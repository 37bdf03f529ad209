#include "app/cli/model_input.h"
#include "app/cli/terminal.h"
#include "core/dynamo/json.h"
#include "core/formats/chart_text.h"
#include "core/support/files.h"
#include "core/support/same_file.h"

namespace keyloom::cli {
namespace {

class ChartCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        m_input.declare(arguments);
        arguments.choice("--format", m_format, {"text", "json", "markdown", "csv"}, "How to write the chart");
        arguments.option("-o,--output", m_output, "Write to this file");
    }

    Status run() override {
        refuseToReplace(m_input.path, m_output);
        const Chart chart = flatten(m_input.load());
        writeFile(m_output, textOf(chart));
        for (const Problem& problem : chart.problems)
            printError(displayName(m_input.path) + ": " + problem.message);
        return chart.problems.empty() ? Status::Fine : Status::Faults;
    }

private:
    std::string textOf(const Chart& chart) const {
        if (m_format == "json")
            return toPrettyJson(chartJson(chart)) + '\n';
        if (m_format == "markdown")
            return markdownTable(chartRows(chart));
        if (m_format == "csv")
            return toDelimited(chartRows(chart), ',');
        if (chart.entries.empty())
            printNote("The model has no entities yet.");
        return tableText(chartRows(chart), m_output == "-");
    }

    ModelInput m_input;
    std::string m_format;
    std::string m_output = "-";
};

const Registration<ChartCommand> registration("chart", "Show each entity's key templates");

} // namespace
} // namespace keyloom::cli
