#include "core/remote/fault_tally.h"

#include "core/remote/live_items.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <array>

namespace keyloom {
namespace {

using Level = Remark::Level;

constexpr std::size_t mostExamples = 20;

struct Wording {
    Level level;
    std::string_view rule;
    /// Follows "3 Order items with". The hole is the attribute.
    std::string_view what;
    std::string_view advice;
};

/// By ItemFault::Kind.
constexpr std::array<Wording, 7> wordings{{
    {Level::Error, "unknown-item", "no entity in the model", "Add the entity, or remove the items."},
    {Level::Error, "wrong-key", "a table key {} that does not match its template",
     "A read by key will miss them. A table key can't be updated: write them anew, and delete these."},
    {Level::Error, "stale-index-key", "an index key {} that does not match its template",
     "They are in the wrong place in the index. A write that changes an input of a key must set the key "
     "too."},
    {Level::Error, "missing-index-key", "no index key {}",
     "The index lacks them. Migrate gives the keys of a new index to the items that were there before it."},
    {Level::Error, "stray-index-key", "an index key {} that the model does not give",
     "The index may return them where they don't belong. A write must remove a key that no longer applies."},
    {Level::Warning, "missing-type", "no type attribute {}", "A read that filters by type will miss them."},
    {Level::Warning, "invalid-attribute", "a value of {} that the model refuses",
     "Proofs cover only the records that the model accepts. Mend the items, or the attribute."},
}};

} // namespace

void FaultTally::add(ValueView item, const AuditedItem& audited) {
    const auto count = [&](ItemFault::Kind kind, std::vector<std::string> attributes,
                           const std::string& detail) {
        Tally& tally = m_groups[{kind, audited.entry, std::move(attributes)}];
        ++tally.count;
        std::string example = primaryKeyInWords(m_table, item) + ": " + detail;
        const auto place = std::ranges::upper_bound(tally.examples, example);
        tally.examples.insert(place, std::move(example));
        tally.examples.resize(std::min(tally.examples.size(), mostExamples));
    };
    // An index's keys go missing together, which is one fault.
    std::vector<std::string> missing;
    std::vector<std::string> details;
    for (const ItemFault& fault : audited.faults) {
        if (fault.kind == ItemFault::Kind::MissingIndexKey) {
            missing.push_back(fault.attribute);
            details.push_back(fault.detail);
        } else {
            count(fault.kind, {fault.attribute}, fault.detail);
        }
    }
    if (!missing.empty())
        count(ItemFault::Kind::MissingIndexKey, missing, join(details, "; "));
}

std::vector<Remark> FaultTally::remarks() const {
    std::vector<Remark> remarks;
    for (const auto& [group, tally] : m_groups) {
        const auto& [kind, position, attributes] = group;
        const Wording& wording = wordings[static_cast<std::size_t>(kind)];
        const ChartEntry* entry = position ? &m_chart.entries[*position] : nullptr;
        const Subject subject = !entry ? Subject::ofTable(m_table.name)
                                : entry->isMarker()
                                    ? Subject::ofEntity(entry->markerOf, entry->markerAttribute)
                                    : Subject::ofEntity(entry->name, attributes[0]);
        remarks.push_back(
            {wording.level, std::string(wording.rule), subject,
             fmt::format("{} holds {} with {}.", m_table.name,
                         counted(tally.count, entry ? entry->name + " item" : "item"),
                         fmt::format(fmt::runtime(wording.what), listInWords(attributes, "or"))),
             std::string(wording.advice), tally.examples});
        if (tally.count > mostExamples)
            remarks.back().examples.push_back("and " + counted(tally.count - mostExamples, "other"));
    }
    return remarks;
}

} // namespace keyloom
