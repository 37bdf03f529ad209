#include "core/strategies/preview.h"

#include "core/check/report.h"
#include "core/dynamo/condition_syntax.h"
#include "core/strategies/traits.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace keyloom {
namespace {

using Kind = PreviewLine::Kind;
using Lines = std::vector<PreviewLine>;
/// Each part of a model, and what it says.
using Listing = std::vector<Named<std::string>>;

Listing keysOf(const Report& report) {
    Listing listing;
    for (const ChartEntry& entry : report.chart->entries)
        for (std::size_t key = 0; key < entry.keys.size(); ++key)
            if (entry.keys[key].isTemplated())
                listing.push_back({entry.name + " · " + report.chart->tableOf(entry).keys[key].name,
                                   entry.keys[key].text()});
    return listing;
}

Listing partsOf(const Report& report) {
    Listing listing;
    const Model& model = *report.model;
    for (const Table& table : model.tables) {
        listing.push_back(
            {"Table " + table.name, table.ttlAttribute.empty() ? "" : "expires by " + table.ttlAttribute});
        for (const Index& index : table.indexes)
            listing.push_back({"Index " + table.name + '.' + index.name,
                               join(together(namesOf(index.partitionKey), namesOf(index.sortKey)), ", ")});
    }
    for (const ChartEntry& entry : report.chart->entries) {
        listing.push_back({"Entity " + entry.name, join(namesOf(entry.attributes), ", ")});
        const TableLayout& table = report.chart->tableOf(entry);
        for (std::size_t index = 1; index < entry.when.size(); ++index)
            if (!entry.when[index].isEmpty())
                listing.push_back({entry.name + " is in " + table.indexes[index].name + " while",
                                   toText(entry.when[index])});
    }
    for (const Link& link : model.links)
        listing.push_back({"Link " + link.parent + " → " + link.child,
                           link.index.empty() ? "on the table" : "on " + link.index});
    return listing;
}

Listing patternsOf(const Report& report) {
    Listing listing;
    const auto add = [&](const Pattern& pattern, const std::string& summary) {
        const Names given = pattern.given.value_or(Names());
        listing.push_back(
            {pattern.name, given.empty() ? summary : summary + ", given " + listInWords(given)});
    };
    for (const PlannedPattern& read : report.plans)
        add(read.pattern, read.summary);
    for (const WriteImpact& write : report.writes)
        if (const Pattern* pattern = findNamed(report.model->patterns, write.name))
            add(*pattern, write.summary);
    return listing;
}

Lines differences(const Listing& before, const Listing& after) {
    Lines lines;
    for (const auto& [part, detail] : after) {
        if (const auto* earlier = findNamed(before, part); !earlier)
            lines.push_back({Kind::Added, part, detail});
        else if (earlier->content != detail)
            lines.push_back({Kind::Changed, part, detail, earlier->content});
    }
    for (const auto& [part, detail] : before)
        if (!findNamed(after, part))
            lines.push_back({Kind::Removed, part, detail});
    return lines;
}

Lines sampleChanges(const Model& before, const Model& after) {
    Lines lines;
    for (const Entity& entity : after.entities) {
        const Entity* earlier = findNamed(before.entities, entity.name);
        if (!entity.samples.empty() && (!earlier || earlier->samples != entity.samples))
            lines.push_back({earlier ? Kind::Changed : Kind::Added, entity.name,
                             counted(entity.samples.size(), "sample") + (earlier ? ", filled in" : "")});
    }
    return lines;
}

Lines newWarnings(const Report& before, const Report& after) {
    Lines lines;
    for (const Finding& finding : after.findings)
        if (finding.countsAs(Severity::Warning) &&
            std::ranges::none_of(before.findings,
                                 [&](const Finding& each) { return isSameFault(each, finding); }))
            lines.push_back({Kind::Warning, finding.rule, finding.message});
    return lines;
}

} // namespace

std::vector<PreviewSection> previewStrategy(const Strategy& strategy, Model model, const Answers& answers,
                                            Task& task) {
    constexpr std::size_t mostPreviewedSamples = 20'000;
    std::size_t samples = 0;
    for (const Entity& entity : model.entities)
        samples += entity.samples.size();
    if (samples > mostPreviewedSamples)
        for (Entity& entity : model.entities)
            entity.samples = {};
    const StrategyOutcome outcome = tryStrategy(strategy, model, answers, task);
    const Report& before = *outcome.before;
    const Report& after = *outcome.after;
    std::vector<PreviewSection> sections{
        {"Keys", differences(keysOf(before), keysOf(after))},
        {"Model", differences(partsOf(before), partsOf(after))},
        {"Access patterns", differences(patternsOf(before), patternsOf(after))},
        {"Samples", sampleChanges(model, *after.model)},
        {"New warnings", newWarnings(before, after)}};
    std::erase_if(sections, [](const PreviewSection& section) { return section.lines.empty(); });
    return sections;
}

} // namespace keyloom
