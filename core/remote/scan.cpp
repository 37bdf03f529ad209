#include "core/remote/scan.h"

#include "core/dynamo/json.h"
#include "core/dynamo/typed_json.h"

namespace keyloom {

std::vector<ScanPosition> scanStarts(std::size_t totalSegments) {
    std::vector<ScanPosition> starts;
    starts.reserve(totalSegments);
    for (std::size_t segment = 0; segment < totalSegments; ++segment)
        starts.push_back({segment, totalSegments});
    return starts;
}

void requestPage(Client& client, ValueView request, const ScanPosition& from,
                 std::function<void(Page)> handler) {
    Value body(request);
    if (from.totalSegments > 1)
        body.add("Segment", Value::integer(static_cast<std::int64_t>(from.segment)))
            .add("TotalSegments", Value::integer(static_cast<std::int64_t>(from.totalSegments)));
    if (from.startKey)
        body.add("ExclusiveStartKey", toTypedItem(from.startKey));
    client.send("Scan", toJson(body),
                [handler = std::move(handler)](const Response& response) { handler(readPage(response)); });
}

std::vector<ScanPosition> scanInParallel(Client& client, ValueView request, std::vector<ScanPosition> starts,
                                         const std::function<bool(const ScanPosition&, const Page&)>& visit) {
    std::vector<ScanPosition> stopped;
    const std::function<void(ScanPosition&)> follow = [&](ScanPosition& position) {
        requestPage(client, request, position, [&](const Page& page) {
            const bool wanted = visit(position, page);
            position.startKey = page.lastKey;
            if (page.lastKey && wanted)
                follow(position);
            else if (page.lastKey)
                stopped.push_back(position);
        });
    };
    for (ScanPosition& start : starts)
        follow(start);
    client.finish();
    return stopped;
}

bool sampleTable(Client& client, std::string_view table, std::size_t most,
                 const std::function<bool(ValueView item)>& visit) {
    constexpr std::size_t segments = 8;
    constexpr std::size_t mostInPage = 1'000'000;
    std::vector<ScanPosition> open = scanStarts(segments);
    std::size_t seen = 0;
    bool wanted = true;
    // A page from each segment in turn, so that a quick one does not take the others' share.
    while (wanted && seen < most && !open.empty()) {
        const std::size_t asked = std::min(open.size(), most - seen);
        const std::size_t share = std::min((most - seen) / asked, mostInPage);
        const Value request = Value::map({{"TableName", ValueView::string(table)},
                                          {"ConsistentRead", ValueView::boolean(true)},
                                          {"Limit", Value::integer(static_cast<std::int64_t>(share))}});
        const std::vector<ScanPosition> round(open.end() - static_cast<std::ptrdiff_t>(asked), open.end());
        open.resize(open.size() - asked);
        const auto take = [&](const ScanPosition& /*from*/, const Page& page) {
            seen += page.count;
            client.task().report(std::min(seen, most), most);
            for (const ValueView item : page.items.elements())
                wanted = wanted && visit(item);
            return false;
        };
        std::ranges::move(scanInParallel(client, request, round, take), std::back_inserter(open));
    }
    return wanted && open.empty();
}

} // namespace keyloom
