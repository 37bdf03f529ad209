#pragma once

#include "core/remote/client.h"

namespace keyloom {

/// The answer to a Scan, a Query or a GetItem.
struct Page {
    /// A list of plain items, not DynamoDB JSON.
    Value items = Value::list();
    std::size_t count = 0;
    /// Where the next page starts, as a plain item. Only its absence means the end: a page can be empty.
    Value lastKey;
    std::size_t scannedCount = 0;
    /// Zero unless the request asked for ReturnConsumedCapacity.
    double readUnits = 0;
};

/// Throws the response's error, if it has one.
Page readPage(const Response& response);

} // namespace keyloom
