#include "core/remote/live_answer.h"

#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/query/api_request.h"
#include "core/remote/page.h"
#include "core/support/lists.h"

namespace keyloom {
namespace {

/// A small Limit before a filter can make very many pages.
constexpr std::size_t mostPages = 200;

struct Row {
    ItemId id = 0;
    std::vector<std::string> sortKey;
};

/// One request, followed from page to page.
struct Stream {
    ReadRequest request;
    std::vector<Row> rows;
    std::size_t scanned = 0;
    std::size_t pages = 0;
    bool isCutShort = false;
};

class LiveRun {
public:
    LiveRun(Client& client, const Chart& chart, const Meaning& meaning, LiveItems& known,
            std::size_t mostItems)
        : m_client(client), m_chart(chart), m_meaning(meaning), m_known(known), m_mostItems(mostItems) {}

    std::vector<LiveAnswer> run(const std::vector<std::vector<ReadRequest>>& calls) {
        std::vector<std::vector<Stream>> streams;
        for (const std::vector<ReadRequest>& call : calls) {
            streams.emplace_back();
            for (const ReadRequest& request : call)
                streams.back().push_back({withKeys(request)});
        }
        for (std::vector<Stream>& call : streams)
            for (Stream& stream : call)
                follow(stream);
        m_client.finish();
        m_known.refresh(m_client, m_partlyKnown);
        std::vector<LiveAnswer> answers;
        answers.reserve(streams.size());
        for (const std::vector<Stream>& call : streams)
            answers.push_back(merged(call));
        return answers;
    }

private:
    const IndexLayout& indexOf(const ReadRequest& request) const {
        return m_known.table().indexes[request.index];
    }

    /// Every index has the keys, and they tell which item came.
    ReadRequest withKeys(ReadRequest request) const {
        if (!request.projection.empty())
            for (const std::size_t key : m_known.table().entryKeys(indexOf(request)))
                addOnce(request.projection, Path{m_known.table().keys[key].name});
        if (request.operation != ReadOperation::GetItem)
            request.limit = static_cast<std::int64_t>(std::min(
                m_mostItems, request.limit ? static_cast<std::size_t>(*request.limit) : m_mostItems));
        return request;
    }

    void follow(Stream& stream) {
        m_client.send(operationName(stream.request.operation), toJson(requestToApi(m_chart, stream.request)),
                      [this, &stream](const Response& response) { take(stream, readPage(response)); });
    }

    void take(Stream& stream, const Page& page) {
        const IndexLayout& index = indexOf(stream.request);
        const bool isWhole =
            stream.request.projection.empty() && index.projection.kind == Projection::Kind::All;
        for (const ValueView item : page.items.elements()) {
            const bool isNew = !m_known.knows(item);
            Row& row = stream.rows.emplace_back(Row{m_known.idOf(item)});
            for (const std::size_t key : index.sortKey)
                row.sortKey.push_back(sortKeyOf(item[m_known.table().keys[key].name]));
            if (isNew && isWhole)
                m_known.put(item, m_known.auditor().audit(item));
            else if (isNew)
                m_partlyKnown.push_back(row.id);
        }
        stream.scanned += page.scannedCount;
        const bool hasEnough =
            m_meaning.limit && std::ssize(stream.rows) - (m_meaning.with ? 1 : 0) >= *m_meaning.limit;
        if (!page.lastKey || hasEnough)
            return;
        stream.isCutShort = stream.scanned >= m_mostItems || ++stream.pages == mostPages;
        stream.request.startKey = page.lastKey;
        if (!stream.isCutShort)
            follow(stream);
    }

    LiveAnswer merged(const std::vector<Stream>& call) const {
        const ReadRequest& request = call.front().request;
        const auto precedes = [&](const Row& left, const Row& right) {
            return request.descending ? left.sortKey > right.sortKey : left.sortKey < right.sortKey;
        };
        LiveAnswer answer;
        std::vector<Row> rows;
        for (const Stream& stream : call) {
            answer.isCutShort = answer.isCutShort || stream.isCutShort;
            if (request.operation == ReadOperation::Query && !std::ranges::is_sorted(stream.rows, precedes))
                answer.breaksKeyOrder = true;
            rows.insert(rows.end(), stream.rows.begin(), stream.rows.end());
        }
        if (call.size() > 1)
            std::ranges::stable_sort(rows, precedes);
        std::int64_t children = 0;
        for (const Row& row : rows) {
            if (children == m_meaning.limit)
                break;
            answer.items.push_back(row.id);
            children += m_meaning.with && m_known.all()[row.id].entry == m_meaning.with ? 0 : 1;
        }
        return answer;
    }

    Client& m_client;
    const Chart& m_chart;
    const Meaning& m_meaning;
    LiveItems& m_known;
    std::size_t m_mostItems;
    /// They came without some of their attributes.
    std::vector<ItemId> m_partlyKnown;
};

} // namespace

std::vector<LiveAnswer> runLive(Client& client, const Chart& chart, const Meaning& meaning,
                                const std::vector<std::vector<ReadRequest>>& calls, LiveItems& known,
                                std::size_t mostItems) {
    return LiveRun(client, chart, meaning, known, mostItems).run(calls);
}

} // namespace keyloom
