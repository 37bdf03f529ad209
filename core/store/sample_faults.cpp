#include "core/store/sample_faults.h"

#include "core/dynamo/json.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <map>

namespace keyloom {
namespace {

std::string nameOf(const ItemStore& store, std::size_t table, const ItemOrigin& origin) {
    if (!origin.entry)
        return fmt::format("{} item {}", store.chart().tables[table].name, origin.row + 1);
    const ChartEntry& entry = store.chart().entries[*origin.entry];
    return fmt::format("{} record {}", entry.isMarker() ? entry.markerOf : entry.name, origin.row + 1);
}

void addRefused(const ItemStore& store, std::size_t table, std::size_t mostOfEach, SampleFaults& faults) {
    const TableItems& items = store.tables()[table];
    std::map<std::pair<std::optional<std::size_t>, bool>, std::size_t> listed;
    for (std::size_t block = 0; block < items.blocks.size(); ++block) {
        const PlacedBlock& placed = items.blocks[block];
        faults.refused += placed.items->refused.size();
        for (const std::size_t row : placed.items->refused) {
            const bool oversized = std::ranges::binary_search(placed.items->oversized, row);
            if (listed[{placed.origin.entry, oversized}]++ >= mostOfEach)
                continue;
            const ItemOrigin origin = items.origin(itemId(block, row));
            const auto refusal = store.refusal(table, itemId(block, row));
            faults.listed.push_back({SampleFault::Kind::Refused, table, origin,
                                     nameOf(store, table, origin) + ": " + refusal.value().message, refusal});
        }
    }
}

void addDuplicates(const ItemStore& store, std::size_t table, std::size_t mostOfEach, SampleFaults& faults) {
    const TableItems& items = store.tables()[table];
    std::size_t listed = 0;
    for (const RowRange& run : items.duplicates()) {
        faults.duplicates += run.size();
        if (listed++ >= mostOfEach)
            continue;
        const ItemId first = items.view(0)[run.first];
        const ItemOrigin second = items.origin(items.view(0)[run.first + 1]);
        std::vector<std::string> key;
        for (const std::size_t position : items.layout->primary().keys())
            key.push_back(shortened(toDisplayText(items.item(first).key(position))));
        faults.listed.push_back(
            {SampleFault::Kind::DuplicateKey, table, second,
             fmt::format("{} has the same primary key as {} ({}), so DynamoDB would keep only one.",
                         nameOf(store, table, second), nameOf(store, table, items.origin(first)),
                         join(key, ", "))});
    }
}

} // namespace

SampleFaults findSampleFaults(const ItemStore& store, std::size_t mostOfEach) {
    SampleFaults faults;
    for (std::size_t table = 0; table < store.tables().size(); ++table) {
        addRefused(store, table, mostOfEach, faults);
        addDuplicates(store, table, mostOfEach, faults);
    }
    return faults;
}

} // namespace keyloom
