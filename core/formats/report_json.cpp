#include "core/formats/report_json.h"

#include "core/formats/model_lines.h"

#include <QDir>
#include <QUrl>

namespace keyloom {
namespace {

/// Absent for empty text, so that the field is left out.
ValueView unlessEmpty(std::string_view text) {
    return text.empty() ? ValueView() : ValueView::string(text);
}

Value witnessJson(const Witness& witness) {
    Value records = Value::list();
    for (const WitnessRecord& record : witness.records)
        records.add(Value::map({{"entity", ValueView::string(record.entity)}, {"record", record.record}}));
    return Value::map({{"records", records}, {"params", witness.parameters}});
}

Value findingJson(const Finding& finding) {
    const bool isIndex = finding.cause.kind == Subject::Kind::Index;
    Value json = Value::map({{"rule", ValueView::string(finding.rule)},
                             {"severity", ValueView::string(nameOf(finding.severity))}});
    json.add("pattern", unlessEmpty(finding.pattern));
    json.add("entities", Value::strings(finding.entities));
    json.add("table", unlessEmpty(finding.cause.kind == Subject::Kind::Table ? finding.cause.name
                                                                             : finding.cause.table));
    json.add("index", isIndex ? unlessEmpty(finding.cause.name) : ValueView());
    json.add("attribute", unlessEmpty(finding.attribute));
    json.add("message", ValueView::string(finding.message));
    json.add("fix", ValueView::string(finding.fix));
    if (finding.witness)
        json.add("witness", witnessJson(*finding.witness));
    if (finding.accepted)
        json.add("accepted", ValueView::string(*finding.accepted));
    return json;
}

Value writeJson(const Chart& chart, const WriteImpact& write) {
    std::vector<std::string> indexes;
    indexes.reserve(write.indexes.size());
    for (const WriteImpact::IndexEffect& effect : write.indexes)
        indexes.push_back(chart.tableOf(chart.entries[write.entry]).indexes[effect.index].name);
    return Value::map({{"name", ValueView::string(write.name)},
                       {"needs", Value::strings(write.needs)},
                       {"indexes", Value::strings(indexes)},
                       {"transaction", ValueView::boolean(write.needsTransaction())},
                       {"impact", Value::strings(write.lines)}});
}

Value fixJson(const AppliedFix& applied) {
    Value changes = Value::list();
    for (const FieldChange& change : applied.fix.preview)
        changes.add(Value::map({{"place", ValueView::string(change.place)},
                                {"before", ValueView::string(change.before)},
                                {"after", ValueView::string(change.after)}}));
    return Value::map({{"title", ValueView::string(applied.fix.title)},
                       {"finding", ValueView::string(applied.finding)},
                       {"changesKeys", ValueView::boolean(applied.fix.changesKeys)},
                       {"changes", changes}});
}

Value textObject(std::string_view text) {
    return Value::map({{"text", ValueView::string(text)}});
}

Value sarifDriver() {
    Value rules = Value::list();
    for (const Rule* rule : allRules())
        rules.add(Value::map(
            {{"id", ValueView::string(rule->name)},
             {"shortDescription", textObject(rule->summary)},
             {"fullDescription", textObject(rule->reason)},
             {"help", textObject(rule->reason)},
             {"defaultConfiguration", Value::map({{"level", ValueView::string(nameOf(rule->severity))}})}}));
    return Value::map({{"name", ValueView::string("Keyloom")},
                       {"version", ValueView::string(KEYLOOM_VERSION)},
                       {"rules", rules}});
}

std::string uriOf(const std::string& path) {
    const QString name = QDir::fromNativeSeparators(QString::fromStdString(path));
    return (QDir::isAbsolutePath(name) ? QUrl::fromLocalFile(name).toEncoded()
                                       : QUrl::toPercentEncoding(name, "/"))
        .toStdString();
}

/// In a SARIF message, braces start placeholders and square brackets start links.
std::string asSarifText(std::string_view text) {
    std::string escaped;
    for (const char character : text) {
        if (character == '{' || character == '}')
            escaped += character;
        else if (character == '[' || character == ']')
            escaped += '\\';
        escaped += character;
    }
    return escaped;
}

Value sarifResult(const Finding& finding, const std::string& uri, std::size_t line) {
    const Value place = Value::map(
        {{"artifactLocation", Value::map({{"uri", ValueView::string(uri)}})},
         {"region", Value::map({{"startLine", Value::integer(static_cast<std::int64_t>(line))}})}});
    const auto rule = std::ranges::find(allRules(), finding.rule, &Rule::name);
    Value result = Value::map({{"ruleId", ValueView::string(finding.rule)},
                               {"ruleIndex", Value::integer(rule - allRules().begin())},
                               {"level", ValueView::string(nameOf(finding.severity))},
                               {"message", textObject(asSarifText(finding.message + ' ' + finding.fix))},
                               {"locations", Value::list({Value::map({{"physicalLocation", place}})})}});
    if (finding.accepted)
        result.add("suppressions",
                   Value::list({Value::map({{"kind", ValueView::string("inSource")},
                                            {"justification", ValueView::string(*finding.accepted)}})}));
    if (finding.witness)
        result.add("properties", Value::map({{"witness", witnessJson(*finding.witness)}}));
    return result;
}

} // namespace

Value reportJson(const Report& report, const std::vector<AppliedFix>& applied) {
    Value findings = Value::list();
    for (const Finding& finding : report.findings)
        findings.add(findingJson(finding));
    Value patterns = Value::list();
    for (std::size_t read = 0; read < report.plans.size(); ++read)
        patterns.add(Value::map({{"name", ValueView::string(report.plans[read].name)},
                                 {"verdict", ValueView::string(nameOf(report.proofs[read].verdict))},
                                 {"plan", ValueView::string(report.plans[read].summary)}})
                         .add("reason", unlessEmpty(report.proofs[read].reason)));
    Value writes = Value::list();
    for (const WriteImpact& write : report.writes)
        writes.add(writeJson(*report.chart, write));
    Value fixes = Value::list();
    for (const AppliedFix& each : applied)
        fixes.add(fixJson(each));
    return Value::map({{"findings", findings}, {"patterns", patterns}, {"writes", writes}})
        .add("fixed", applied.empty() ? ValueView() : fixes);
}

Value reportSarif(const Report& report, const std::string& path, std::string_view text) {
    const ModelLines lines(text);
    const std::string uri = uriOf(path);
    Value results = Value::list();
    for (const Finding& finding : report.findings)
        results.add(sarifResult(finding, uri, lines.lineOf(*report.model, finding)));
    const Value run = Value::map({{"tool", Value::map({{"driver", sarifDriver()}})}, {"results", results}});
    return Value::map({{"$schema", ValueView::string("https://json.schemastore.org/sarif-2.1.0.json")},
                       {"version", ValueView::string("2.1.0")},
                       {"runs", Value::list({run})}});
}

} // namespace keyloom
