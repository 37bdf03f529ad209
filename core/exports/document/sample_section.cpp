#include "core/dynamo/json.h"
#include "core/exports/document/sections.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <map>

namespace keyloom::document {
namespace {

constexpr std::size_t mostOfTable = 40;
constexpr std::size_t mostOfIndex = 15;
constexpr std::size_t mostAttributes = 12;

/// All of a short view. Of a long one, the first few of each entity, so that every kind of item is seen.
std::vector<ItemId> rowsToShow(const TableItems& items, std::size_t index) {
    const std::vector<ItemId>& view = items.view(index);
    const std::size_t most = index == 0 ? mostOfTable : mostOfIndex;
    if (view.size() <= most)
        return view;
    std::map<std::optional<std::size_t>, std::size_t> counts;
    std::vector<std::size_t*> countOfBlock;
    countOfBlock.reserve(items.blocks.size());
    for (const PlacedBlock& block : items.blocks)
        countOfBlock.push_back(&counts[block.origin.entry]);
    const std::size_t mostOfEach = std::max<std::size_t>(index == 0 ? 1 : 3, most / counts.size());
    std::vector<ItemId> rows;
    for (const ItemId id : view)
        if ((*countOfBlock[blockOf(id)])++ < mostOfEach && (index == 0 || rows.size() < most))
            rows.push_back(id);
    return rows;
}

/// Without what other columns and the indexes' own rows show. `entry` is null for a literal item.
Text attributesOf(const ItemView& item, const TableLayout& table, const ChartEntry* entry) {
    Text text;
    std::size_t count = 0;
    item.forEach([&](std::string_view name, ValueView value) {
        const auto key = table.keyPosition(name);
        if ((key && (table.primary().hasKey(*key) || (entry && entry->keys[*key].isTemplated()))) ||
            (entry && name == table.typeAttribute) || ++count > mostAttributes)
            return;
        text.add(fmt::format("{}{}: ", count == 1 ? "" : " · ", shortened(name)), Style::Muted)
            .add(shortened(toDisplayText(value)));
    });
    return text.add(count > mostAttributes ? fmt::format(" · {} more", count - mostAttributes) : "",
                    Style::Muted);
}

void addView(Blocks& blocks, const Chart& chart, const TableItems& items, std::size_t position) {
    const TableLayout& table = *items.layout;
    const IndexLayout& index = table.indexes[position];
    const std::vector<ItemId> rows = rowsToShow(items, position);
    if (rows.empty())
        return;
    const std::vector<std::size_t> keys = table.entryKeys(index);
    Grid grid;
    for (const std::size_t key : keys)
        grid.headings.push_back(table.keys[key].name);
    grid.headings.insert(grid.headings.end(), {"Entity", "Attributes"});
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const ItemView item = items.item(rows[row]);
        Grid::Row& shown = grid.rows.emplace_back();
        shown.startsGroup = row > 0 && items.compare(rows[row - 1], rows[row], index.partitionKey) != 0;
        for (const std::size_t key : keys)
            shown.cells.push_back({Text(shortened(toDisplayText(item.key(key)), 120), Style::Code)});
        const auto origin = items.origin(rows[row]).entry;
        const ChartEntry* entry = origin ? &chart.entries[*origin] : nullptr;
        shown.cells.push_back({entry ? entry->name : ""});
        shown.cells.push_back({index.isTable() ? attributesOf(item, table, entry) : Text()});
    }
    blocks.emplace_back(
        Heading{3, index.isTable() ? table.name : fmt::format("{} of {}", index.name, table.name)});
    if (const std::size_t all = items.view(position).size(); rows.size() < all)
        blocks.emplace_back(Paragraph{
            {fmt::format("{} of {}, in key order.", rows.size(), counted(all, "item")), Style::Muted}});
    addGrid(blocks, std::move(grid));
}

} // namespace

void addSamples(Blocks& blocks, const Report& report) {
    if (report.store->itemCount() == 0)
        return;
    blocks.emplace_back(Heading{2, "Sample items"});
    for (const TableItems& items : report.store->tables())
        for (std::size_t index = 0; index < items.views.size(); ++index)
            addView(blocks, *report.chart, items, index);
}

} // namespace keyloom::document
