#include "core/store/view_sort.h"

#include "core/support/lists.h"

#include <QtEndian>
#include <pdqsort.h>

#include <map>

namespace keyloom {
namespace {

/// Keys share long prefixes, so comparing them whole is slow. This sorts by seven bytes at a time, as
/// integers, from where the keys of a run first differ.
class KeySorter {
public:
    KeySorter(const TableItems& table, const std::vector<std::size_t>& keys, const Task& task)
        : m_task(task) {
        for (const std::size_t key : keys) {
            auto& columns = m_columns.emplace_back();
            for (const PlacedBlock& block : table.blocks)
                columns.push_back(block.items->keys[key] ? &block.items->keys[key]->sortable() : nullptr);
        }
    }

    void sort(std::vector<ItemId>& rows) const {
        std::vector<Entry> entries;
        entries.reserve(rows.size());
        for (const ItemId id : rows)
            entries.push_back({.id = id});
        sortRun(entries, 0, 0);
        std::ranges::transform(entries, rows.begin(), &Entry::id);
    }

private:
    static constexpr std::size_t wordBytes = 7;
    static constexpr std::uint64_t continues = wordBytes + 1;
    static constexpr std::size_t parallelRun = 1 << 15;

    struct Entry {
        /// First where the rest of the key lies; then its next bytes, above a count of those left.
        union {
            const char* bytes;
            std::uint64_t word = 0;
        };
        std::uint32_t length = 0;
        ItemId id = 0;
    };

    /// Loads each entry's word, and returns how many bytes all had in common before it.
    std::size_t load(std::span<Entry> run, std::size_t key, std::size_t offset) const {
        // Locating every key before reading any lets the cache misses overlap.
        for (Entry& entry : run) {
            const std::string_view text =
                (*m_columns[key][blockOf(entry.id)])[rowOf(entry.id)].substr(offset);
            entry.bytes = text.data();
            entry.length = static_cast<std::uint32_t>(text.size());
            __builtin_prefetch(entry.bytes);
        }
        const char* const first = run[0].bytes;
        std::size_t common = run[0].length;
        for (const Entry& entry : run) {
            common = std::min<std::size_t>(common, entry.length);
            if (std::memcmp(first, entry.bytes, common) != 0)
                common =
                    static_cast<std::size_t>(std::mismatch(first, first + common, entry.bytes).first - first);
            if (common == 0)
                break;
        }
        for (Entry& entry : run) {
            const char* const next = entry.bytes + common;
            const std::size_t left = entry.length - common;
            std::uint64_t word = 0;
            if (left > wordBytes)
                word = qFromBigEndian<quint64>(next) & ~std::uint64_t{0xFF};
            else
                for (std::size_t i = 0; i < left; ++i)
                    word |= std::uint64_t{static_cast<unsigned char>(next[i])} << (56 - 8 * i);
            entry.word = word | std::min<std::uint64_t>(left, continues);
        }
        return common;
    }

    void sortRun(std::span<Entry> run, std::size_t key, std::size_t offset) const {
        if (run.size() < 2)
            return;
        if (key == m_columns.size()) {
            std::ranges::sort(run, {}, &Entry::id);
            return;
        }
        m_task.throwIfCancelled();
        offset += load(run, key, offset) + wordBytes;
        pdqsort_branchless(run.begin(), run.end(),
                           [](const Entry& a, const Entry& b) { return a.word < b.word; });

        const auto tiesEnd = [&](std::size_t start) {
            std::size_t end = start + 1;
            while (end < run.size() && run[end].word == run[start].word)
                ++end;
            return end;
        };
        const auto sortTies = [&](std::size_t start, std::size_t stop) {
            for (std::size_t end = 0; start < stop; start = end) {
                for (end = start + 1; end < stop && run[end].word == run[start].word;)
                    ++end;
                const bool sameKey = (run[start].word & 0xFFU) == continues;
                sortRun(run.subspan(start, end - start), sameKey ? key : key + 1, sameKey ? offset : 0);
            }
        };
        if (run.size() <= parallelRun) {
            sortTies(0, run.size());
            return;
        }
        std::vector<std::size_t> cuts{0};
        while (cuts.back() < run.size())
            cuts.push_back(tiesEnd(std::min(cuts.back() + parallelRun, run.size()) - 1));
        parallelFor(cuts.size() - 1, [&](std::size_t part) { sortTies(cuts[part], cuts[part + 1]); });
    }

    /// By key, then by block.
    std::vector<std::vector<const StringColumn*>> m_columns;
    const Task& m_task;
};

using Columns = std::vector<const KeyColumn*>;
constexpr std::size_t dropped = static_cast<std::size_t>(-1);

Columns columnsOf(const PlacedBlock& block, const std::vector<std::size_t>& keys) {
    Columns columns;
    for (const std::size_t key : keys)
        columns.push_back(block.items->keys[key].get());
    return columns;
}

/// The rows of the earlier view that still stand. Equal columns are shared, so their addresses say which.
class KeptRows {
public:
    KeptRows(const TableItems& table, const std::vector<std::size_t>& keys, const TableItems* previous)
        : m_keeps(table.blocks.size()) {
        for (std::size_t index = 0; previous && index < previous->views.size() && m_count == 0; ++index)
            match(table, keys, *previous, index);
    }

    bool keeps(std::size_t block) const { return m_keeps[block]; }
    bool any() const { return m_count > 0; }

    std::shared_ptr<const std::vector<ItemId>> rows() const {
        if (!m_moved)
            return m_view;
        auto kept = std::make_shared<std::vector<ItemId>>();
        kept->reserve(m_view->size());
        for (const ItemId id : *m_view)
            if (const std::size_t block = m_newBlock[blockOf(id)]; block != dropped)
                kept->push_back(itemId(block, rowOf(id)));
        return kept;
    }

private:
    void match(const TableItems& table, const std::vector<std::size_t>& keys, const TableItems& previous,
               std::size_t index) {
        const std::vector<std::size_t> oldKeys = previous.layout->entryKeys(previous.layout->indexes[index]);
        std::map<Columns, std::size_t> oldBlocks;
        // Blocks with the same keys share their columns, so the view may have more than the map does.
        std::size_t blocksInView = 0;
        for (std::size_t block = 0; block < previous.blocks.size(); ++block) {
            const Columns columns = columnsOf(previous.blocks[block], oldKeys);
            if (contains(columns, nullptr))
                continue;
            oldBlocks.try_emplace(columns, block);
            ++blocksInView;
        }
        m_view = previous.views[index];
        m_newBlock.assign(previous.blocks.size(), dropped);
        std::size_t earliest = 0;
        for (std::size_t block = 0; block < table.blocks.size(); ++block) {
            const auto found = oldBlocks.find(columnsOf(table.blocks[block], keys));
            // Blocks that changed places would break the order of ties.
            if (found == oldBlocks.end() || found->second < earliest)
                continue;
            earliest = found->second + 1;
            m_newBlock[found->second] = block;
            m_keeps[block] = true;
            m_moved = m_moved || found->second != block;
            ++m_count;
        }
        m_moved = m_count > 0 && (m_moved || m_count != blocksInView);
    }

    std::shared_ptr<const std::vector<ItemId>> m_view;
    std::vector<std::size_t> m_newBlock;
    std::vector<bool> m_keeps;
    std::size_t m_count = 0;
    bool m_moved = false;
};

void addRows(const TableItems& table, std::size_t block, const std::vector<std::size_t>& keys,
             std::vector<ItemId>& rows) {
    const Columns columns = columnsOf(table.blocks[block], keys);
    if (contains(columns, nullptr))
        return;
    for (std::size_t row = 0; row < columns[0]->values.size(); ++row)
        if (std::ranges::none_of(columns,
                                 [&](const KeyColumn* column) { return column->values[row].empty(); }))
            rows.push_back(itemId(block, row));
}

/// Places each added row by a search that starts near the last, and copies the kept rows between them.
std::vector<ItemId> merged(const TableItems& table, const std::vector<std::size_t>& keys,
                           const std::vector<ItemId>& kept, const std::vector<ItemId>& added) {
    std::vector<ItemId> rows;
    rows.reserve(kept.size() + added.size());
    const auto comesBefore = [&](ItemId left, ItemId right) {
        const auto order = table.compare(left, right, keys);
        return order == 0 ? left < right : order < 0;
    };
    const std::ptrdiff_t gap = std::ssize(kept) / std::ssize(added) + 1;
    auto next = kept.begin();
    for (const ItemId id : added) {
        auto low = next;
        std::ptrdiff_t step = gap;
        for (; kept.end() - low > step && comesBefore(low[step], id); step *= 2)
            low += step;
        const auto place = std::lower_bound(low, low + std::min(step, kept.end() - low), id, comesBefore);
        rows.insert(rows.end(), next, place);
        rows.push_back(id);
        next = place;
    }
    rows.insert(rows.end(), next, kept.end());
    return rows;
}

} // namespace

std::shared_ptr<const std::vector<ItemId>> sortedView(const TableItems& table, std::size_t index,
                                                      const TableItems* previous, const Task& task) {
    const std::vector<std::size_t> keys = table.layout->entryKeys(table.layout->indexes[index]);
    const KeptRows kept(table, keys, previous);
    std::vector<ItemId> added;
    for (std::size_t block = 0; block < table.blocks.size(); ++block)
        if (!kept.keeps(block))
            addRows(table, block, keys, added);
    if (kept.any() && added.empty())
        return kept.rows();
    KeySorter(table, keys, task).sort(added);
    return std::make_shared<std::vector<ItemId>>(kept.any() ? merged(table, keys, *kept.rows(), added)
                                                            : std::move(added));
}

} // namespace keyloom
