#include "core/exports/document/sections.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace keyloom::document {
namespace {

std::string_view rangeInWords(Range range) {
    switch (range) {
    case Range::None:
        return "";
    case Range::Between:
        return " between two values";
    case Range::From:
        return " from a value";
    case Range::After:
        return " after a value";
    case Range::To:
        return " up to a value";
    case Range::Before:
        return " before a value";
    case Range::Prefix:
        return " with a prefix";
    }
    return "";
}

Grid::Cell meaningCell(const Pattern& pattern) {
    Grid::Cell cell{listInWords(pattern.returns)};
    const auto add = [&](const char* word, const std::vector<std::string>& parts, Style style = Style::Code) {
        if (!parts.empty() && !parts[0].empty())
            cell.push_back(Text(word, Style::Muted).addList(parts, style));
    };
    add("given ", pattern.given.value_or(std::vector<std::string>()));
    add("where ", {pattern.where}, Style::Template);
    add("by ", {pattern.orderBy});
    if (!pattern.orderBy.empty())
        cell.back().add(std::string(rangeInWords(pattern.range)) + (pattern.descending ? ", descending" : ""),
                        Style::Muted);
    add("at most ", {pattern.limit ? std::to_string(*pattern.limit) : ""}, Style::Plain);
    add("with its ", {pattern.with}, Style::Plain);
    add("only ", pattern.select);
    return cell;
}

Grid::Cell linesCell(const std::vector<std::string>& lines, bool isFault) {
    Grid::Cell cell;
    for (const std::string& line : lines)
        cell.emplace_back(std::string(trimmed(line)), isFault ? Style::Plain : Style::Template);
    return cell;
}

Text verdictOf(const PlannedPattern& planned, const ReadProof& proof) {
    if (!planned.canRun())
        return {planned.plan ? "rejected" : "no plan", Style::Error};
    if (proof.verdict == Verdict::Proved)
        return {"proved", Style::Good};
    if (proof.verdict == Verdict::Unknown)
        return {"not proved", Style::Warning};
    return {"refuted", Style::Error};
}

Grid readsOf(const Report& report) {
    Grid grid{{"Read", "Returns", "Plan", "Verdict"}};
    for (std::size_t read = 0; read < report.plans.size(); ++read) {
        const PlannedPattern& planned = report.plans[read];
        const Link* link = findNamed(report.model->links, planned.name);
        const bool isLinks = link && planned.pattern.description.empty();
        grid.rows.push_back({{{Text(planned.name, Style::Strong),
                               noteOf(isLinks ? link->description : planned.pattern.description)},
                              meaningCell(planned.pattern),
                              linesCell(planned.lines, !planned.plan),
                              {verdictOf(planned, report.proofs[read])}}});
    }
    return grid;
}

Grid writesOf(const Report& report) {
    Grid grid{{"Write", "Changes", "What it does"}};
    for (const WriteImpact& write : report.writes) {
        const Pattern& pattern = *findNamed(report.model->patterns, write.name);
        Grid::Cell change{pattern.written()};
        for (const auto& [word, names] :
             {std::pair("sets ", &pattern.sets), std::pair("adds to ", &pattern.adds)})
            if (!names->empty())
                change.push_back(Text(word, Style::Muted).addList(*names, Style::Code));
        if (!pattern.condition.empty())
            change.push_back(Text("if ", Style::Muted).add(pattern.condition, Style::Template));
        grid.rows.push_back({{{Text(write.name, Style::Strong), noteOf(pattern.description)},
                              change,
                              linesCell(write.lines, !write.fault.empty())}});
    }
    return grid;
}

Text severityOf(const Finding& finding) {
    if (finding.accepted)
        return {"accepted", Style::Muted};
    return {std::string(nameOf(finding.severity)), finding.severity == Severity::Error     ? Style::Error
                                                   : finding.severity == Severity::Warning ? Style::Warning
                                                                                           : Style::Plain};
}

} // namespace

void addPatterns(Blocks& blocks, const Report& report) {
    if (report.plans.empty() && report.writes.empty())
        return;
    blocks.emplace_back(Heading{2, "Access patterns"});
    if (!report.plans.empty())
        blocks.emplace_back(
            Paragraph{{"A proved read returns exactly what it asks for, for all data that the model accepts.",
                       Style::Muted}});
    addGrid(blocks, readsOf(report));
    addGrid(blocks, writesOf(report));
}

void addFindings(Blocks& blocks, const Report& report) {
    blocks.emplace_back(Heading{2, "Findings"});
    blocks.emplace_back(Paragraph{report.summary() + '.'});
    Grid grid{{"Severity", "Rule", "Finding"}};
    for (const Finding& finding : report.findings)
        grid.rows.push_back({{{severityOf(finding)},
                              {Text(finding.rule, Style::Code)},
                              {finding.message, noteOf(finding.accepted.value_or(finding.fix))}}});
    addGrid(blocks, std::move(grid));
}

} // namespace keyloom::document
