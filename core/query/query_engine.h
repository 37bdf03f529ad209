#pragma once

#include "core/query/read_request.h"
#include "core/store/item_store.h"

#include <mutex>

namespace keyloom {

/// An item, and its position in the view of the index that was read.
struct ReadRow {
    std::uint32_t position = 0;
    ItemId id = 0;
    bool operator==(const ReadRow&) const = default;
};

/// What one page or several gave. Rows are in the order in which they were read.
struct ReadResult {
    std::vector<ReadRow> returned;
    /// Read and paid for, but not returned.
    std::vector<ReadRow> dropped;
    std::size_t pages = 0;
    double readUnits = 0;
    /// The part of `readUnits` that a local index spent on the table.
    double fetchUnits = 0;
    /// The item that LastEvaluatedKey names, if the last page has one.
    std::optional<ItemId> lastEvaluated;

    std::size_t scannedCount() const { return returned.size() + dropped.size(); }
};

/// The units for reading that many bytes in one request.
double readUnitsFor(std::size_t bytes, bool consistent);

/// Rows that are neighbours in a view lie far apart in memory. Asking for this many at once, before they
/// are used, lets the waits overlap.
constexpr std::size_t prefetchedRows = 16;
void prefetchAttributes(const TableItems& items, ItemId id);
void prefetchKeys(const TableItems& items, ItemId id);

/// Reads a store, which must outlive it, as DynamoDB would. Any thread may use it.
class QueryEngine {
public:
    explicit QueryEngine(const ItemStore& store) : m_store(store), m_overwritten(store.tables().size()) {}

    const ItemStore& store() const { return m_store; }
    const Chart& chart() const { return m_store.chart(); }

    /// One page. Throws a Rejection.
    ReadResult read(const ReadRequest& request) const;
    /// What the request returns of the item.
    Value itemFor(const ReadRequest& request, ItemId id) const;
    /// The item's index and table keys, as in LastEvaluatedKey.
    Value entryKey(const ReadRequest& request, ItemId id) const;
    /// Whether a later sample has the same primary key, which hides this one from every read.
    bool isOverwritten(std::size_t table, ItemId id) const;

private:
    struct Overwritten {
        std::atomic<std::size_t> lookups = 0;
        std::once_flag listed;
        std::vector<ItemId> ids;
    };

    const ItemStore& m_store;
    mutable std::vector<Overwritten> m_overwritten;
};

/// Follows a request from page to page. The engine and the request must outlive it.
class ReadCursor {
public:
    /// Throws a Rejection.
    ReadCursor(const QueryEngine& engine, const ReadRequest& request);

    /// Adds the next page to `result`. False if that was the last.
    bool readPage(ReadResult& result);

private:
    bool passesFilter(const ItemView& item) const;

    const QueryEngine& m_engine;
    const ReadRequest& m_request;
    const TableItems& m_items;
    const IndexLayout& m_index;
    bool m_fetches;
    RowRange m_unread;
};

} // namespace keyloom
