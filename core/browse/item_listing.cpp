#include "core/browse/item_listing.h"

#include "core/dynamo/json.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

constexpr std::size_t glanceRows = 1000;

/// Files from other tools name the type attribute in many ways, and don't say which it is.
std::string literalKind(const TableLayout& table, const ItemView& item) {
    std::string kind;
    item.forEach([&](std::string_view name, ValueView value) {
        if (!value.is(Type::String) || name.size() > 16)
            return;
        std::string plain = toLower(name);
        std::erase_if(plain, [](char letter) { return letter == '_' || letter == '-'; });
        if (plain == "entitytype" || plain == "entity" ||
            (kind.empty() && (plain == "type" || name == table.typeAttribute)))
            kind = value.bytes();
    });
    return kind;
}

std::string kindOf(const ItemStore& store, const TableItems& items, ItemId id) {
    const auto entry = items.blocks[blockOf(id)].origin.entry;
    return entry ? store.chart().entries[*entry].name : literalKind(*items.layout, items.item(id));
}

class TextFinder {
public:
    explicit TextFinder(std::string_view text)
        : m_wanted(toLower(text)), m_isAscii(characterCount(m_wanted) == m_wanted.size()) {}

    bool isIn(std::string_view text) const {
        if (!m_isAscii)
            return toLower(text).find(m_wanted) != std::string::npos;
        const auto same = [](char found, char wanted) {
            return (found >= 'A' && found <= 'Z' ? found + 32 : found) == wanted;
        };
        return std::search(text.begin(), text.end(), m_wanted.begin(), m_wanted.end(), same) != text.end();
    }

    bool isIn(const ItemView& item, const TableLayout& table, const IndexLayout& index) const {
        bool found = false;
        item.forEach([&](std::string_view name, ValueView value) {
            if (found || !table.projects(index, name))
                return;
            const bool isText = value.is(Type::String) || value.is(Type::Number);
            found = (isText ? isIn(value.bytes()) : isIn(toDisplayText(value))) || isIn(name);
        });
        return found;
    }

private:
    std::string m_wanted;
    bool m_isAscii;
};

} // namespace

ItemListing::ItemListing(std::shared_ptr<const ItemStore> store, std::size_t table, std::size_t index,
                         const ItemFilter& filter, Task& task)
    : m_store(std::move(store)), m_table(table), m_index(index), m_rows(items().views[index]) {
    if (filter.isEmpty())
        return;
    const TextFinder finder(filter.text);
    std::vector<std::vector<bool>> matches(items().blocks.size());
    std::atomic<std::size_t> done = 0;
    parallelFor(matches.size(), [&](std::size_t block) {
        task.report(done++, matches.size());
        for (std::size_t row = 0; row < items().blocks[block].records->size(); ++row) {
            const ItemId each = itemId(block, row);
            matches[block].push_back(
                (filter.kind.empty() || kindOf(*m_store, items(), each) == filter.kind) &&
                (filter.text.empty() || finder.isIn(items().item(each), *items().layout, layout())));
        }
    });
    auto rows = std::make_shared<std::vector<ItemId>>();
    std::ranges::copy_if(*m_rows, std::back_inserter(*rows),
                         [&](ItemId each) { return matches[blockOf(each)][rowOf(each)]; });
    m_rows = std::move(rows);
}

ItemRow ItemListing::row(std::size_t position) const {
    const TableLayout& table = *items().layout;
    const ItemView item = items().item(id(position));
    const auto keyCells = [&](const std::vector<std::size_t>& keys) {
        std::vector<ItemCell> cells;
        cells.reserve(keys.size());
        for (const std::size_t key : keys)
            cells.push_back({table.keys[key].name, Value(item.key(key)), true});
        return cells;
    };
    ItemRow result{keyCells(layout().partitionKey),
                   keyCells(layout().sortKey),
                   {},
                   kindOf(*m_store, items(), id(position))};
    item.forEach([&](std::string_view name, ValueView value) {
        const auto key = table.keyPosition(name);
        if (table.projects(layout(), name) && !(key && layout().hasKey(*key)))
            result.attributes.push_back({std::string(name), Value(value), key.has_value()});
    });

    const auto entry = items().origin(id(position)).entry;
    const ChartEntry* chartEntry = entry ? &m_store->chart().entries[*entry] : nullptr;
    const auto rank = [&](const ItemCell& cell) -> std::pair<int, std::size_t> {
        const auto declared =
            chartEntry ? keyloom::positionOf(chartEntry->attributes, cell.name) : std::nullopt;
        if (declared)
            return {contains(chartEntry->identity, cell.name) ? 2 : 0, *declared};
        if (chartEntry && cell.name == table.typeAttribute)
            return {4, 0};
        return {cell.isKey ? 3 : 1, 0};
    };
    std::ranges::stable_sort(result.attributes, {}, rank);
    return result;
}

PartitionSummary ItemListing::partition(std::size_t position) const {
    const auto before = [&](ItemId left, ItemId right) {
        return items().compare(left, right, layout().partitionKey) < 0;
    };
    const auto shown = std::ranges::equal_range(*m_rows, id(position), before);
    const auto whole = std::ranges::equal_range(items().view(m_index), id(position), before);
    const auto first = static_cast<std::size_t>(shown.begin() - m_rows->begin());
    PartitionSummary summary{{first, first + shown.size()}, whole.size()};
    if (whole.size() <= 5 * glanceRows) {
        summary.bytes = 0;
        for (const ItemId each : whole)
            *summary.bytes += items().item(each).sizeIn(layout());
    }
    return summary;
}

std::optional<std::size_t> ItemListing::positionOf(ItemId wanted) const {
    if (!items().item(wanted).isIn(layout()))
        return std::nullopt;
    const std::vector<std::size_t> keys = items().layout->entryKeys(layout());
    const auto found = std::ranges::lower_bound(*m_rows, wanted, [&](ItemId left, ItemId right) {
        const auto order = items().compare(left, right, keys);
        return order == 0 ? left < right : order < 0;
    });
    if (found == m_rows->end() || *found != wanted)
        return std::nullopt;
    return static_cast<std::size_t>(found - m_rows->begin());
}

std::size_t ItemListing::attributeColumns() const {
    const TableLayout& table = *items().layout;
    std::size_t most = 0;
    if (size() <= glanceRows) {
        for (const ItemId each : *m_rows) {
            std::size_t count = 0;
            items().item(each).forEach(
                [&](std::string_view name, ValueView) { count += table.projects(layout(), name) ? 1 : 0; });
            most = std::max(most, count);
        }
    } else {
        for (const PlacedBlock& block : items().blocks) {
            const ItemBlock& each = *block.items;
            const auto count = std::ranges::count(each.hidden, 0) + std::ssize(each.keys) -
                               std::ranges::count(each.keys, nullptr);
            most = std::max(most, static_cast<std::size_t>(count) + (each.typeValue.empty() ? 0 : 1));
        }
        if (layout().projection.kind != Projection::Kind::All)
            most = std::min(most, table.entryKeys(layout()).size() + layout().projection.attributes.size());
    }
    return most - std::min(most, layout().keys().size());
}

std::vector<std::string> itemKinds(const ItemStore& store, std::size_t table) {
    std::vector<std::string> kinds;
    for (const ChartEntry& entry : store.chart().entries)
        if (entry.table == table)
            kinds.push_back(entry.name);
    const TableItems& items = store.tables()[table];
    for (std::size_t row = 0; row < glanceRows / 4; ++row) {
        const auto id = items.find({std::nullopt, row});
        if (!id)
            break;
        if (const std::string kind = kindOf(store, items, *id); !kind.empty())
            addOnce(kinds, kind);
    }
    return kinds;
}

std::string sizeInWords(std::size_t bytes) {
    if (bytes < 1024)
        return fmt::format("{} B", bytes);
    const double kilobytes = static_cast<double>(bytes) / 1024;
    return kilobytes < 1024 ? fmt::format("{:.1f} KB", kilobytes)
                            : fmt::format("{:.1f} MB", kilobytes / 1024);
}

} // namespace keyloom
