#include "app/cli/model_input.h"
#include "app/cli/prices_input.h"
#include "app/cli/terminal.h"
#include "core/check/report.h"
#include "core/design/designer.h"
#include "core/formats/model_file.h"

namespace keyloom::cli {
namespace {

std::string reasonsText(const Design& design) {
    std::string text;
    const std::string* subject = nullptr;
    for (const DesignReason& reason : design.reasons) {
        if (!subject || *subject != reason.subject)
            text += styled(Style::Bold, printable(reason.subject)) + '\n';
        subject = &reason.subject;
        text += "  " + printable(reason.text) + '\n';
    }
    return text.empty() ? text : text + '\n';
}

class DesignCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        m_model.declare(arguments);
        arguments.option("-o,--output", m_output, "Write the designed model to this file");
        arguments.choice("--prefer", m_prefer, {"indexes", "bill"},
                         "What comes first: the fewest global indexes, or the lowest bill");
        arguments.flag("--compact", m_compact,
                       "Use short prefixes, and store nothing that the keys say already");
        arguments.flag("--multi-attribute-keys", m_multiAttributeKeys,
                       "Let an index key be several attributes");
        arguments.flag("--keep-table-keys", m_keepTableKeys,
                       "Change no table key, pinned or derived, as for a table with data");
        arguments.flag("--no-filters", m_noFilters, "Never filter a partition to save an index");
        m_pricesInput.declare(arguments);
    }

    Status run() override {
        const Model model = m_model.load();
        const DesignOptions options{.billFirst = m_prefer == "bill",
                                    .multiAttributeKeys = m_multiAttributeKeys,
                                    .keepTableKeys = m_keepTableKeys,
                                    .filters = !m_noFilters,
                                    .compact = m_compact,
                                    .prices = m_pricesInput.load()};
        const Design design = designKeys(model, options, Progress("Designing keys").task());
        saveModel(design.model, m_output);

        const std::string summary =
            (design.model == model ? "Nothing changed: " : "") + design.summary() + '.';
        if (m_output == "-")
            printNote(summary);
        else
            print(reasonsText(design) + summary + '\n');
        for (const UnservedRead& read : design.unserved)
            printError(read.text());
        bool hasFaults = !design.unserved.empty();
        const Report report = checkModel(design.model, nullptr, Progress("Checking the design").task());
        for (const Finding& finding : report.findings) {
            if (finding.countsAs(Severity::Error) &&
                std::ranges::count(design.unserved, finding.pattern, &UnservedRead::pattern) == 0) {
                printError(finding.message + ' ' + finding.fix);
                hasFaults = true;
            }
        }
        return hasFaults ? Status::Faults : Status::Fine;
    }

private:
    ModelInput m_model;
    std::string m_output = "-";
    std::string m_prefer;
    PricesInput m_pricesInput;

    bool m_multiAttributeKeys = false;
    bool m_keepTableKeys = false;
    bool m_compact = false;
    bool m_noFilters = false;
};

const Registration<DesignCommand> registration("design", "Choose keys and indexes for the access patterns");

} // namespace
} // namespace keyloom::cli
