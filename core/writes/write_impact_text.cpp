#include "core/writes/write_impact_text.h"

#include "core/dynamo/capacity.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <array>

namespace keyloom {
namespace {

using Operation = WriteImpact::Operation;
using Companion = WriteImpact::Companion;

std::string byOperation(const WriteImpact& impact, const std::array<std::string_view, 3>& words) {
    return std::string(words[static_cast<std::size_t>(impact.operation)]);
}

std::string companionLine(const Chart& chart, const WriteImpact& impact, const Companion& companion) {
    const std::string& other = chart.entries[companion.entry].name;
    const std::string attributes = listInWords(companion.attributes);
    std::string line;
    if (companion.kind == Companion::Kind::Marker)
        line = fmt::format("{} the marker {}, which keeps {} unique",
                           byOperation(impact, {"put", "replace", "delete"}), other, attributes);
    else if (companion.kind == Companion::Kind::Counter)
        line = fmt::format("{} {}'s {}",
                           byOperation(impact, {"add 1 to", "move 1 from the old to the new", "take 1 from"}),
                           other, attributes);
    else if (impact.operation != Operation::Update)
        line = fmt::format("{} the copy {}", byOperation(impact, {"put", "", "delete"}), other);
    else
        line =
            fmt::format("update {} in {} {}", attributes, companion.many ? "every copy" : "the copy", other);
    if (companion.many && companion.items > 1)
        line += fmt::format(" (about {})", counted(static_cast<std::size_t>(companion.items), "item"));
    if (companion.items > capacity::transactionItems)
        line += ", which is more than one transaction holds";
    if (!companion.lacking.empty())
        line += fmt::format(", after reading {}", listInWords(companion.lacking));
    return line;
}

void describeTransaction(const Chart& chart, WriteImpact& impact) {
    impact.lines.emplace_back("in one transaction:");
    if (impact.replacesItem)
        impact.lines.emplace_back("  delete the item, and put it under its new key");
    for (const Companion& companion : impact.companions)
        impact.lines.push_back("  " + companionLine(chart, impact, companion));
    if (!impact.together.empty())
        impact.lines.push_back("  " + listInWords(impact.together));
}

} // namespace

void describeImpact(const Chart& chart, WriteImpact& impact) {
    impact.summary = byOperation(impact, {"Put", "Update", "Delete"});
    if (!impact.fault.empty()) {
        impact.lines = {impact.fault};
        return;
    }
    const ChartEntry& entry = chart.entries[impact.entry];
    const TableLayout& table = chart.tableOf(entry);
    const auto keyText = [&](std::size_t key) {
        return fmt::format("{} = {}", table.keys[key].name, entry.keys[key].text());
    };
    impact.lines = {fmt::format("{}Item {}", impact.summary, table.name)};
    for (const std::size_t key : table.primary().keys())
        impact.lines.push_back(keyText(key));
    if (!impact.needs.empty())
        impact.lines.push_back("needs " + join(impact.needs, ", "));
    for (const WriteImpact::RebuiltKey& rebuilt : impact.rebuiltKeys)
        if (entry.keys[rebuilt.key].isTemplated())
            impact.lines.push_back("rewrites " + keyText(rebuilt.key));
    for (const WriteImpact::IndexEffect& effect : impact.indexes) {
        constexpr std::array<std::string_view, 4> verbs{"adds an entry to", "removes its entry from",
                                                        "moves its entry in", "rewrites its entry in"};
        impact.lines.push_back(fmt::format("{} {}{}", verbs[static_cast<std::size_t>(effect.kind)],
                                           table.indexes[effect.index].name,
                                           effect.sparse ? ", for the records that it holds" : ""));
    }
    if (!impact.indexes.empty())
        impact.summary +=
            " · " + (impact.indexes.size() == 1 ? table.indexes[impact.indexes[0].index].name
                                                : counted(impact.indexes.size(), "index", "indexes"));
    if (impact.needsTransaction()) {
        impact.summary += " · transaction";
        describeTransaction(chart, impact);
    }
}

} // namespace keyloom
