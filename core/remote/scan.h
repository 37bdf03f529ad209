#pragma once

#include "core/remote/page.h"

namespace keyloom {

/// A place in one segment of a parallel scan.
struct ScanPosition {
    std::size_t segment = 0;
    std::size_t totalSegments = 1;
    /// A page's `lastKey`; absent at the segment's start.
    Value startKey;
};

/// The start of each of so many segments.
std::vector<ScanPosition> scanStarts(std::size_t totalSegments);

/// Queues the request for one page. `request` is a Scan's, without the fields that `from` gives. A caller
/// that asks for each next page itself decides how far the scan runs ahead of its other work.
void requestPage(Client& client, ValueView request, const ScanPosition& from,
                 std::function<void(Page)> handler);

/// Follows every segment at once, each until it ends or `visit` returns false for one of its pages.
/// Returns where the segments that were stopped would go on.
std::vector<ScanPosition> scanInParallel(Client& client, ValueView request, std::vector<ScanPosition> starts,
                                         const std::function<bool(const ScanPosition&, const Page&)>& visit);

/// Visits at most `most` items of a table, shared evenly among several segments, with consistent reads.
/// True if those were all. It stops early once `visit` returns false, and reports progress to the client's
/// task.
bool sampleTable(Client& client, std::string_view table, std::size_t most,
                 const std::function<bool(ValueView item)>& visit);

} // namespace keyloom
