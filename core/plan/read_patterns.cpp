#include "core/plan/meaning.h"

#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

std::vector<std::string> holesIn(const ChartEntry& entry, const std::vector<std::size_t>& keys,
                                 bool derivedOnly) {
    std::vector<std::string> names;
    for (const std::size_t key : keys)
        if (!derivedOnly || entry.keys[key].origin == ChartKey::Origin::Derived)
            for (const KeyCase& each : entry.keys[key].cases)
                for (const std::string& name : each.text.attributes())
                    addOnce(names, name);
    return names;
}

/// What identifies the parent, and any other attribute in the parent's part of the child's keys.
std::vector<std::string> givenOf(const Model& model, const Chart& chart, const Link& link) {
    const ChartEntry* parent = findNamed(chart.entries, link.parent);
    const ChartEntry* child = findNamed(chart.entries, link.child);
    if (!parent || !child)
        return {};
    std::vector<std::string> given = link.header.empty() ? parent->identity : std::vector<std::string>();
    for (const HoleSpan& hole : findHoles(link.header))
        addOnce(given, hole.name(link.header));
    const auto position = chart.tableOf(*child).indexPosition(link.index);
    if (!position || parent->table != child->table)
        return given;
    const IndexLayout& index = chart.tableOf(*child).indexes[*position];
    for (const std::string& name : holesIn(*child, index.partitionKey, true))
        if (!index.local || contains(holesIn(*parent, index.partitionKey, false), name))
            addOnce(given, name);
    const bool continuesParent = link.layout != Layout::Own && parent != child &&
                                 std::ranges::any_of(model.links, [&](const Link& above) {
                                     return above.child == link.parent && above.index == link.index;
                                 });
    if (continuesParent)
        for (const std::string& name : holesIn(*child, index.sortKey, true))
            if (contains(holesIn(*parent, index.sortKey, false), name))
                addOnce(given, name);
    return given;
}

} // namespace

Pattern patternOfLink(const Model& model, const Chart& chart, const Link& link) {
    return {.name = link.name, .returns = {link.child}, .given = givenOf(model, chart, link)};
}

Pattern refined(const Pattern& ofLink, const Pattern* refinement) {
    Pattern pattern = refinement && !refinement->isWrite() ? *refinement : ofLink;
    if (pattern.returns.empty())
        pattern.returns = ofLink.returns;
    if (!pattern.given)
        pattern.given = ofLink.given;
    return pattern;
}

std::vector<ReadPattern> readPatternsOf(const Model& model, const Chart& chart) {
    std::vector<ReadPattern> reads;
    reads.reserve(model.links.size() + model.patterns.size());
    for (const Link& link : model.links)
        reads.push_back(
            {refined(patternOfLink(model, chart, link), findNamed(model.patterns, link.name)), true});
    for (const Pattern& pattern : model.patterns)
        if (!pattern.isWrite() && !findNamed(model.links, pattern.name))
            reads.push_back({pattern});
    return reads;
}

const Pattern& readPatternNamed(const std::vector<ReadPattern>& reads, std::string_view name) {
    std::vector<std::string> names;
    for (const ReadPattern& read : reads) {
        if (read.pattern.name == name)
            return read.pattern;
        names.push_back(read.pattern.name);
    }
    throw Error(fmt::format("There is no read pattern \"{}\".{}", name, didYouMean(name, names)));
}

} // namespace keyloom
