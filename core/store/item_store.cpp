#include "core/store/item_store.h"

#include "core/keys/literal_items.h"
#include "core/store/view_sort.h"
#include "core/support/lists.h"

namespace keyloom {
namespace {

/// Swaps in each earlier column that is equal, which saves its memory and lets views keep their order.
void shareColumns(ItemBlock& items, const ItemBlock& earlier) {
    for (std::size_t key = 0; key < items.keys.size(); ++key) {
        auto& column = items.keys[key];
        // The same key's column goes first: a root's two table keys are equal, but views know them apart.
        for (std::size_t step = 0; column && step < earlier.keys.size(); ++step) {
            const auto& candidate = earlier.keys[(key + step) % earlier.keys.size()];
            if (candidate && *column == *candidate) {
                column = candidate;
                break;
            }
        }
    }
}

/// The block that stood where this one does, though the entity or some records may have changed.
const PlacedBlock* counterpart(const TableItems& earlier, std::optional<std::size_t> entry,
                               const PlacedBlock& block) {
    const PlacedBlock* samePlace = nullptr;
    for (const PlacedBlock& each : earlier.blocks) {
        if (each.origin.entry != entry)
            continue;
        if (each.records->rows == block.records->rows)
            return &each;
        if (each.origin.row == block.origin.row)
            samePlace = &each;
    }
    return samePlace;
}

} // namespace

struct ItemStore::Job {
    std::size_t table = 0;
    std::size_t block = 0;
    const PlacedBlock* earlier = nullptr;
};

ItemStore::ItemStore(const Model& model) : ItemStore(model, std::make_shared<Chart>(flatten(model))) {}

ItemStore::ItemStore(const Model& model, std::shared_ptr<const Chart> chart, const ItemStore* previous,
                     Task& task)
    : m_chart(std::move(chart)) {
    for (const TableLayout& layout : m_chart->tables)
        m_tables.push_back({std::make_shared<TableLayout>(layout)});
    std::vector<Job> jobs;
    for (const ChartEntry& entry : m_chart->entries) {
        const std::size_t position = m_transformers.size();
        m_transformers.push_back(std::make_shared<Transformer>(*m_chart, entry));
        const Entity& source =
            entry.isMarker() ? *findNamed(model.entities, entry.markerOf) : model.entities[position];
        placeBlocks(entry.table, position, source.samples, previous, jobs);
    }
    for (std::size_t table = 0; table < m_tables.size(); ++table)
        placeBlocks(table, std::nullopt, model.tables[table].items, previous, jobs);

    std::atomic<std::size_t> done = 0;
    parallelFor(jobs.size(), [&](std::size_t job) {
        task.report(done++, jobs.size() * 2);
        run(jobs[job]);
    });
    for (std::size_t position = 0; position < m_tables.size(); ++position) {
        TableItems& table = m_tables[position];
        const TableItems* earlier =
            previous && position < previous->m_tables.size() ? &previous->m_tables[position] : nullptr;
        table.views.resize(table.layout->indexes.size());
        parallelFor(table.views.size(),
                    [&](std::size_t index) { table.views[index] = sortedView(table, index, earlier, task); });
        task.report(m_tables.size() + position + 1, m_tables.size() * 2);
    }
}

void ItemStore::placeBlocks(std::size_t table, std::optional<std::size_t> entry, const RecordSet& records,
                            const ItemStore* previous, std::vector<Job>& jobs) {
    const TableItems* earlier =
        previous && table < previous->m_tables.size() ? &previous->m_tables[table] : nullptr;
    std::optional<std::size_t> earlierEntry;
    bool sameRules = earlier && *earlier->layout == *m_tables[table].layout;
    if (earlier && entry) {
        // A renamed entity keeps its position.
        earlierEntry = positionOf(previous->chart().entries, m_chart->entries[*entry].name).value_or(*entry);
        sameRules = *earlierEntry < previous->m_transformers.size() &&
                    previous->transformer(*earlierEntry).isEquivalentTo(transformer(*entry));
    }
    const bool rowsMatter = entry && transformer(*entry).generatesValues();
    std::size_t row = 0;
    for (const RecordBlockPtr& block : records.blocks()) {
        PlacedBlock& placed = m_tables[table].blocks.emplace_back(PlacedBlock{{entry, row}, block});
        const PlacedBlock* before = earlier ? counterpart(*earlier, earlierEntry, placed) : nullptr;
        if (sameRules && before && before->records == block && (!rowsMatter || before->origin.row == row))
            placed.items = before->items;
        else
            jobs.push_back({table, m_tables[table].blocks.size() - 1, before});
        row += block->size();
    }
}

void ItemStore::run(const Job& job) {
    PlacedBlock& block = m_tables[job.table].blocks[job.block];
    ItemBlock items = block.origin.entry
                          ? transformer(*block.origin.entry).transform(block.records, block.origin.row)
                          : literalItems(m_tables[job.table].layout, *block.records);
    if (job.earlier)
        shareColumns(items, *job.earlier->items);
    block.items = std::make_shared<ItemBlock>(std::move(items));
}

std::size_t ItemStore::itemCount() const {
    std::size_t count = 0;
    for (const TableItems& table : m_tables)
        count += table.view(0).size();
    return count;
}

std::optional<Refusal> ItemStore::refusal(std::size_t table, ItemId id) const {
    const TableItems& items = m_tables[table];
    if (items.item(id).exists())
        return std::nullopt;
    const ItemOrigin origin = items.origin(id);
    if (!origin.entry)
        return explainLiteralItem(*items.layout, items.record(id));
    return transformer(*origin.entry).transformOne(items.record(id).toValue(), origin.row).refusal;
}

} // namespace keyloom
