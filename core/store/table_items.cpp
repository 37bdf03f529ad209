#include "core/store/table_items.h"

#include "core/support/task.h"

namespace keyloom {

ItemOrigin TableItems::origin(ItemId id) const {
    const ItemOrigin& first = blocks[blockOf(id)].origin;
    return {first.entry, first.row + rowOf(id)};
}

std::optional<ItemId> TableItems::find(const ItemOrigin& wanted) const {
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        const ItemOrigin& first = blocks[block].origin;
        if (first.entry == wanted.entry && wanted.row >= first.row &&
            wanted.row - first.row < blocks[block].records->size())
            return itemId(block, wanted.row - first.row);
    }
    return std::nullopt;
}

std::strong_ordering TableItems::compare(ItemId left, ItemId right, std::span<const std::size_t> keys) const {
    for (const std::size_t key : keys)
        if (const auto order = item(left).sortableKey(key) <=> item(right).sortableKey(key); order != 0)
            return order;
    return std::strong_ordering::equal;
}

std::optional<std::size_t> TableItems::positionIn(std::size_t index, ItemId id) const {
    if (!item(id).isIn(layout->indexes[index]))
        return std::nullopt;
    const std::vector<std::size_t> keys = layout->entryKeys(layout->indexes[index]);
    const auto found = std::ranges::lower_bound(view(index), id, [&](ItemId left, ItemId right) {
        const auto order = compare(left, right, keys);
        return order == 0 ? left < right : order < 0;
    });
    return static_cast<std::size_t>(found - view(index).begin());
}

RowRange TableItems::partitionAround(std::size_t index, std::size_t position) const {
    const std::vector<ItemId>& rows = view(index);
    const auto [first, last] =
        std::equal_range(rows.begin(), rows.end(), rows[position], [&](ItemId left, ItemId right) {
            return compare(left, right, layout->indexes[index].partitionKey) < 0;
        });
    return {static_cast<std::size_t>(first - rows.begin()), static_cast<std::size_t>(last - rows.begin())};
}

std::pair<std::size_t, ItemId> TableItems::refused() const {
    std::size_t count = 0;
    ItemId first = 0;
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        const std::vector<std::uint16_t>& rows = blocks[block].items->refused;
        if (count == 0 && !rows.empty())
            first = itemId(block, rows[0]);
        count += rows.size();
    }
    return {count, first};
}

bool TableItems::isDuplicate(ItemId id) const {
    const auto position = positionIn(0, id);
    const std::vector<std::size_t> keys = layout->primary().keys();
    const auto matches = [&](std::size_t other) {
        return other < view(0).size() && compare(id, view(0)[other], keys) == 0;
    };
    return position && (matches(*position - 1) || matches(*position + 1));
}

std::vector<RowRange> TableItems::duplicates() const {
    const std::vector<ItemId>& rows = view(0);
    // Neighbours mostly share a partition, so the sort key tells them apart sooner.
    std::vector<std::size_t> keys = layout->primary().keys();
    std::ranges::reverse(keys);
    constexpr std::size_t stride = 1 << 16;
    std::vector<std::vector<std::size_t>> repeats(rows.size() / stride + 1);
    parallelFor(repeats.size(), [&](std::size_t part) {
        for (std::size_t i = std::max<std::size_t>(1, part * stride);
             i < std::min(rows.size(), (part + 1) * stride); ++i)
            if (compare(rows[i - 1], rows[i], keys) == 0)
                repeats[part].push_back(i);
    });
    std::vector<RowRange> runs;
    for (const std::vector<std::size_t>& part : repeats) {
        for (const std::size_t position : part) {
            if (runs.empty() || runs.back().last != position)
                runs.push_back({position - 1, position});
            ++runs.back().last;
        }
    }
    return runs;
}

} // namespace keyloom
