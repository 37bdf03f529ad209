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

} // namespace keyloom
