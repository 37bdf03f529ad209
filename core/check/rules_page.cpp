#include "core/check/rules_page.h"

#include "core/check/rule.h"
#include "core/model/model_json.h"

namespace keyloom {
namespace {

std::string severityInWords(const Rule& rule) {
    return std::string(nameOf(rule.severity)) +
           (rule.inSamples ? fmt::format("; {} in a sample", nameOf(*rule.inSamples)) : "");
}

std::string sectionOf(const Rule& rule) {
    const Report report = checkModel(parseModel(fmt::format(R"({{"keyloom": 1, {}}})", rule.bad)).model);
    const auto finding = std::ranges::find(report.findings, rule.name, &Finding::rule);
    return fmt::format("\n## {}\n\n{} {}\n\n```json\n{}\n```\n\n> {}\n\nMended:\n\n```json\n{}\n```\n",
                       rule.name, rule.summary, rule.reason, rule.bad,
                       finding == report.findings.end() ? "" : finding->message, rule.good);
}

} // namespace

std::string rulesPage() {
    std::string page = "<!-- Generated from core/check/rules/ by: keyloom-cli rules > docs/rules.md -->\n"
                       "# Rules\n\n"
                       "What [checking a design](checking.md) looks for. Each example is the fields of a "
                       "[model](model.md).\n\n"
                       "| Rule | Severity | The fault |\n|---|---|---|\n";
    for (const Rule* rule : allRules())
        page +=
            fmt::format("| [`{0}`](#{0}) | {1} | {2} |\n", rule->name, severityInWords(*rule), rule->summary);
    for (const Rule* rule : allRules())
        page += sectionOf(*rule);
    return page;
}

} // namespace keyloom
