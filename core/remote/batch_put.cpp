#include "core/remote/batch_put.h"

#include "core/dynamo/json.h"
#include "core/dynamo/typed_json.h"

#include <fmt/core.h>

#include <utility>

namespace keyloom {
namespace {

constexpr std::size_t batchItems = 25;
/// One more item, with every character escaped, still fits the 16 MB of a request.
constexpr std::size_t batchBytes = 4U << 20U;
constexpr std::size_t batchesAtOnce = 16;
/// How often a batch may come back whole while no other gets anywhere.
constexpr int mostStalls = 12;

class BatchPut {
public:
    BatchPut(Client& client, std::string_view table, std::size_t count,
             const std::function<Value(std::size_t)>& itemAt)
        : m_client(client), m_table(table), m_count(count), m_itemAt(itemAt) {}

    void run() {
        for (std::size_t lane = 0; lane < batchesAtOnce; ++lane)
            sendNext();
        m_client.finish();
    }

private:
    struct Batch {
        /// The JSON list of put requests.
        std::string puts;
        std::size_t count = 0;
        int stalls = 0;
        /// How many items had been written, by any batch, when it last came back.
        std::size_t writtenThen = 0;
    };

    void sendNext() {
        ByteBuffer puts;
        std::size_t count = 0;
        for (; m_next < m_count && count < batchItems && puts.size() < batchBytes; ++count) {
            puts += count == 0 ? '[' : ',';
            puts += R"({"PutRequest":{"Item":)";
            appendJson(puts, toTypedItem(m_itemAt(m_next++)));
            puts += "}}";
        }
        if (count > 0)
            send({puts.str() + ']', count, 0, m_written});
    }

    void send(Batch batch) {
        std::string body =
            fmt::format(R"({{"RequestItems":{{{}:{}}}}})", toJson(ValueView::string(m_table)), batch.puts);
        m_client.send(
            "BatchWriteItem", std::move(body),
            [this, batch = std::move(batch)](const Response& response) { settle(batch, response); });
    }

    void settle(Batch batch, const Response& response) {
        if (!response.failedWith(RemoteError::Kind::Throttled)) {
            const Value left(response.json()["UnprocessedItems"][m_table]);
            m_written += batch.count - std::min(batch.count, left.count());
            batch.count = left.count();
            m_client.task().report(m_written, m_count);
            if (batch.count == 0)
                return sendNext();
            batch.puts = toJson(left);
        }
        batch.stalls = m_written > std::exchange(batch.writtenThen, m_written) ? 0 : batch.stalls + 1;
        if (batch.stalls > mostStalls)
            throw RemoteError(RemoteError::Kind::Throttled,
                              fmt::format("{} accepts no more writes. Check its write capacity.", m_table));
        const std::chrono::milliseconds wait = m_client.backoff(batch.stalls + 1);
        m_client.after(wait, [this, batch = std::move(batch)] { send(batch); });
    }

    Client& m_client;
    std::string_view m_table;
    std::size_t m_count;
    const std::function<Value(std::size_t)>& m_itemAt;
    std::size_t m_next = 0;
    std::size_t m_written = 0;
};

} // namespace

void putItems(Client& client, std::string_view table, std::size_t count,
              const std::function<Value(std::size_t)>& itemAt) {
    BatchPut(client, table, count, itemAt).run();
}

} // namespace keyloom
