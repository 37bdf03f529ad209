#include "core/query/query_engine.h"

#include "core/dynamo/capacity.h"
#include "core/dynamo/limits.h"
#include "core/dynamo/semantics.h"
#include "core/query/path_projection.h"

#include <utility>

namespace keyloom {
namespace {

using Kind = Condition::Kind;
constexpr std::size_t unitBytes = capacity::readUnitBytes;

std::size_t blocksIn(std::size_t bytes) {
    return std::max<std::size_t>(1, (bytes + unitBytes - 1) / unitBytes);
}

/// Touches the first few cache lines.
void prefetch(std::string_view bytes) {
    constexpr std::size_t cacheLine = 64;
    const volatile char* const start = bytes.data();
    for (std::size_t offset = 0; offset < std::min(bytes.size(), 3 * cacheLine); offset += cacheLine) {
        [[maybe_unused]] const char touched = start[offset];
    }
}

/// The rows of `within`, which are sorted by `key`, whose key is `value` or else begins with it.
RowRange rowsMatching(const TableItems& items, std::size_t index, RowRange within, std::size_t key,
                      ValueView value, bool asPrefix = false) {
    const std::string wanted = sortKeyOf(value);
    const auto rows = std::span(items.view(index)).subspan(within.first, within.size());
    const auto found = std::ranges::equal_range(rows, std::string_view(wanted), {}, [&](ItemId id) {
        return items.item(id).sortableKey(key).substr(0, asPrefix ? wanted.size() : std::string_view::npos);
    });
    const std::size_t first = within.first + static_cast<std::size_t>(found.begin() - rows.begin());
    return {first, first + found.size()};
}

RowRange narrowed(const TableItems& items, std::size_t index, RowRange within, const KeyClause& clause) {
    const auto matching = [&](const Operand& operand) {
        return rowsMatching(items, index, within, clause.key, operand.value, clause.kind == Kind::BeginsWith);
    };
    const RowRange equal = matching(clause.values[0]);
    switch (clause.kind) {
    case Kind::Less:
        return {within.first, equal.first};
    case Kind::LessOrEqual:
        return {within.first, equal.last};
    case Kind::Greater:
        return {equal.last, within.last};
    case Kind::GreaterOrEqual:
        return {equal.first, within.last};
    case Kind::Between:
        return {equal.first, matching(clause.values[1]).last};
    default:
        return equal;
    }
}

/// Segments are runs of whole partitions, of about one size.
RowRange segmentRows(const TableItems& items, std::size_t index, ReadRequest::Segment segment) {
    const std::size_t size = items.view(index).size();
    const auto startOf = [&](std::int64_t number) {
        const std::size_t row =
            size * static_cast<std::size_t>(number) / static_cast<std::size_t>(segment.total);
        return row == 0 || row == size ? row : items.partitionAround(index, row).first;
    };
    return {startOf(segment.number), startOf(segment.number + 1)};
}

RowRange afterStartKey(const TableItems& items, const ReadRequest& request, RowRange rows) {
    const TableLayout& table = *items.layout;
    RowRange start{0, items.view(request.index).size()};
    for (const std::size_t key : table.entryKeys(table.indexes[request.index]))
        start = rowsMatching(items, request.index, start, key, request.startKey[table.keys[key].name]);
    if (start.first < rows.first || start.last > rows.last)
        throw Rejection("The ExclusiveStartKey belongs to another Segment.");
    return request.descending ? RowRange{rows.first, start.first} : RowRange{start.last, rows.last};
}

} // namespace

double readUnitsFor(std::size_t bytes, bool consistent) {
    return static_cast<double>(blocksIn(bytes)) * (consistent ? 1 : 0.5);
}

void prefetchAttributes(const TableItems& items, ItemId id) {
    prefetch((*items.blocks[blockOf(id)].items->attributes->rows)[rowOf(id)]);
}

void prefetchKeys(const TableItems& items, ItemId id) {
    for (const auto& column : items.blocks[blockOf(id)].items->keys)
        if (column)
            prefetch(column->values[rowOf(id)]);
}

ReadResult QueryEngine::read(const ReadRequest& request) const {
    ReadResult page;
    ReadCursor(*this, request).readPage(page);
    return page;
}

Value QueryEngine::itemFor(const ReadRequest& request, ItemId id) const {
    const TableItems& items = m_store.tables()[request.table];
    const ItemView item = items.item(id);
    if (!request.projection.empty())
        return projectPaths(request.projection, [&](std::string_view name) { return item[name]; });
    const bool whole = request.select == ReadRequest::Select::AllAttributes;
    return item.toValue(items.layout->indexes[whole ? 0 : request.index]);
}

Value QueryEngine::entryKey(const ReadRequest& request, ItemId id) const {
    const TableItems& items = m_store.tables()[request.table];
    Value keys = Value::map();
    for (const std::size_t key : items.layout->entryKeys(items.layout->indexes[request.index]))
        keys.add(items.layout->keys[key].name, items.item(id).key(key));
    return keys;
}

bool QueryEngine::isOverwritten(std::size_t table, ItemId id) const {
    const TableItems& items = m_store.tables()[table];
    const std::vector<ItemId>& rows = items.view(0);
    Overwritten& known = m_overwritten[table];
    // A few searches cost less than one pass over the table; many cost more.
    if (known.lookups < rows.size() / 256) {
        ++known.lookups;
        const std::size_t next = *items.positionIn(0, id) + 1;
        return next < rows.size() && items.compare(id, rows[next], items.layout->primary().keys()) == 0;
    }
    std::call_once(known.listed, [&] {
        for (const RowRange run : items.duplicates())
            for (std::size_t position = run.first; position + 1 < run.last; ++position)
                known.ids.push_back(rows[position]);
        std::ranges::sort(known.ids);
    });
    return std::ranges::binary_search(known.ids, id);
}

ReadCursor::ReadCursor(const QueryEngine& engine, const ReadRequest& request)
    : m_engine(engine), m_request(request), m_items(engine.store().tables()[request.table]),
      m_index(m_items.layout->indexes[request.index]), m_fetches(fetchesFromTable(*m_items.layout, request)) {
    const std::vector<KeyClause> clauses = validateRequest(*m_items.layout, request);
    m_unread = segmentRows(m_items, request.index, request.segment);
    for (const KeyClause& clause : clauses)
        m_unread = narrowed(m_items, request.index, m_unread, clause);
    if (request.startKey)
        m_unread = afterStartKey(m_items, request, m_unread);
}

bool ReadCursor::passesFilter(const ItemView& item) const {
    return m_request.filter.isEmpty() || evaluate(m_request.filter, [&](std::string_view name) {
               return m_fetches || m_items.layout->projects(m_index, name) ? item[name] : ValueView();
           });
}

bool ReadCursor::readPage(ReadResult& result) {
    const std::vector<ItemId>& view = m_items.view(m_request.index);
    std::size_t entryBytes = 0;
    std::size_t fetchedBytes = 0;
    std::int64_t evaluated = 0;
    result.lastEvaluated.reset();
    while (m_unread.size() > 0 && !result.lastEvaluated) {
        if (!m_request.filter.isEmpty() && static_cast<std::size_t>(evaluated) % prefetchedRows == 0)
            for (std::size_t i = 0; i < std::min(prefetchedRows, m_unread.size()); ++i)
                prefetchAttributes(m_items,
                                   view[m_request.descending ? m_unread.last - 1 - i : m_unread.first + i]);
        const std::size_t position = m_request.descending ? --m_unread.last : m_unread.first++;
        const ItemId id = view[position];
        if (m_engine.isOverwritten(m_request.table, id))
            continue;
        const ItemView item = m_items.item(id);
        entryBytes += item.sizeIn(m_index);
        fetchedBytes += m_fetches ? blocksIn(item.size()) * unitBytes : 0;
        (passesFilter(item) ? result.returned : result.dropped)
            .push_back({static_cast<std::uint32_t>(position), id});
        if (++evaluated == m_request.limit || entryBytes + fetchedBytes >= limits::pageBytes)
            result.lastEvaluated = id;
    }
    const double fetchUnits = fetchedBytes == 0 ? 0 : readUnitsFor(fetchedBytes, m_request.consistent);
    result.fetchUnits += fetchUnits;
    result.readUnits += readUnitsFor(entryBytes, m_request.consistent) + fetchUnits;
    ++result.pages;
    return result.lastEvaluated.has_value();
}

} // namespace keyloom
