#include "app/cli/model_input.h"
#include "app/cli/terminal.h"
#include "core/dynamo/json.h"
#include "core/formats/model_file.h"
#include "core/formats/report_json.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/same_file.h"

namespace keyloom::cli {
namespace {

class ReportText {
public:
    explicit ReportText(bool colour) : m_colour(colour) {}

    std::string of(const Report& report, const std::vector<AppliedFix>& applied) {
        for (const AppliedFix& each : applied)
            addFix(each);
        addReads(report);
        for (const WriteImpact& write : report.writes) {
            m_text += paint(Style::Bold, write.name) + '\n';
            for (const std::string& line : write.lines)
                m_text += "  " + printable(line) + '\n';
            m_text += '\n';
        }
        for (const Finding& finding : report.findings)
            addFinding(finding);
        m_text += report.summary() + '.';
        if (!report.plans.empty())
            m_text += fmt::format(" {} of {} proved for all data.",
                                  std::ranges::count(report.proofs, Verdict::Proved, &ReadProof::verdict),
                                  counted(report.plans.size(), "read"));
        return m_text + '\n';
    }

private:
    std::string paint(Style style, std::string_view text) const {
        return m_colour ? styled(style, printable(text)) : printable(text);
    }

    void addFix(const AppliedFix& applied) {
        m_text += fmt::format("{} {}\n  {}\n", paint(Style::Green, "fixed"), printable(applied.finding),
                              paint(Style::Bold, applied.fix.title));
        for (const FieldChange& change : applied.fix.preview)
            m_text += printable(fmt::format("  {}: {} → {}", change.place,
                                            change.before.empty() ? "none" : change.before,
                                            change.after.empty() ? "none" : change.after)) +
                      '\n';
        m_text += '\n';
    }

    void addReads(const Report& report) {
        std::vector<std::vector<std::string>> rows;
        for (std::size_t read = 0; read < report.plans.size(); ++read) {
            const Verdict verdict = report.proofs[read].verdict;
            const Style style = verdict == Verdict::Proved    ? Style::Green
                                : verdict == Verdict::Refuted ? Style::Red
                                                              : Style::Yellow;
            rows.push_back({paint(Style::Bold, report.plans[read].name), paint(style, nameOf(verdict)),
                            printable(report.plans[read].summary)});
        }
        m_text += rows.empty() ? "" : alignedColumns(rows) + '\n';
    }

    void addFinding(const Finding& finding) {
        const Style style = finding.countsAs(Severity::Error)     ? Style::Red
                            : finding.countsAs(Severity::Warning) ? Style::Yellow
                                                                  : Style::Cyan;
        m_text +=
            fmt::format("{} {} {}\n", paint(style, finding.accepted ? "accepted" : nameOf(finding.severity)),
                        paint(Style::Dim, '[' + finding.rule + ']'), printable(finding.message));
        if (finding.accepted) {
            m_text += "  reason: " + printable(*finding.accepted) + "\n\n";
            return;
        }
        if (finding.witness) {
            if (finding.witness->parameters.count() != 0)
                m_text += "  parameters: " + printable(toJson(finding.witness->parameters)) + '\n';
            for (const WitnessRecord& record : finding.witness->records)
                m_text += printable(fmt::format("  {}: {}", record.entity, toJson(record.record))) + '\n';
        }
        m_text += "  fix: " + printable(finding.fix) + "\n\n";
    }

    bool m_colour;
    std::string m_text;
};

class CheckCommand : public Command {
public:
    void declare(Arguments& arguments) override {
        m_input.declare(arguments);
        arguments.choice("--format", m_format, {"text", "json", "sarif"}, "How to write the findings");
        arguments.flag("--fix", m_fix,
                       "Apply the fixes that leave stored keys unchanged, and save the model");
        arguments.flag("--fix-keys", m_fixKeys, "As --fix, and also apply the fixes that change stored keys");
        arguments.option("-o,--output", m_output, "Write the findings to this file");
    }

    Status run() override {
        refuseToReplace(m_input.path, m_output);
        const bool fixes = m_fix || m_fixKeys;
        if (fixes && m_input.path == "-")
            throw Error(
                "Fixes are saved in the model's file, so it can't come from standard input. Name the file.");
        Model model = m_input.load();
        Report report;
        std::vector<AppliedFix> applied;
        {
            Progress progress("Checking " + displayName(m_input.path));
            report = checkModel(std::move(model), nullptr, progress.task());
            if (fixes)
                applied = applyFixes(report, m_fixKeys ? FixScope::ChangeKeys : FixScope::KeepKeys,
                                     progress.task());
        }
        if (!applied.empty())
            saveModel(*report.model, m_input.path);
        writeFile(m_output, textOf(report, applied));
        return report.count(Severity::Error) == 0 ? Status::Fine : Status::Faults;
    }

private:
    std::string textOf(const Report& report, const std::vector<AppliedFix>& applied) const {
        if (m_format == "json")
            return toPrettyJson(reportJson(report, applied)) + '\n';
        if (m_format == "text")
            return ReportText(m_output == "-").of(report, applied);
        // Standard input has been read, and has no lines to point at.
        const std::string text = m_input.path == "-" ? "" : readTextFile(m_input.path);
        return toPrettyJson(reportSarif(report, m_input.path, text)) + '\n';
    }

    ModelInput m_input;
    std::string m_format;
    std::string m_output = "-";
    bool m_fix = false;
    bool m_fixKeys = false;
};

const Registration<CheckCommand> registration("check",
                                              "Prove a design right, or show the records that break it");

} // namespace
} // namespace keyloom::cli
