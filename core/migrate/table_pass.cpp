#include "core/migrate/table_pass.h"

#include "core/remote/tables.h"

#include <utility>

namespace keyloom::migrate {
namespace {

struct OpenPage {
    OpenPage(std::size_t itsSegment, Page read)
        : segment(itsSegment), page(std::move(read)), next(page.items.elements().begin()) {}

    std::size_t segment;
    Page page;
    PackedRange<ValueView>::Iterator next;
    /// The items that have been started, and one more until all have.
    std::size_t unfinished = 1;
    Tally tally;
};

class PassRun {
public:
    PassRun(PacedClient& client, const TablePass& pass, PassProgress& progress)
        : m_client(client), m_pass(pass), m_progress(progress), m_request(tableRequest(pass.table)) {
        m_request.add("ConsistentRead", ValueView::boolean(true))
            .add("Limit", Value::integer(static_cast<std::int64_t>(pass.itemsPerPage)))
            .add("ReturnConsumedCapacity", ValueView::string("TOTAL"));
    }

    void run() {
        for (const ScanPosition& position : m_progress.segments)
            fetch(position);
        m_client.client().finish();
    }

private:
    void fetch(const ScanPosition& from) {
        requestPage(m_client.client(), m_request, from, [this, segment = from.segment](Page page) {
            m_waiting.push_back(std::make_shared<OpenPage>(segment, std::move(page)));
            startItems();
        });
    }

    void startItems() {
        // An item that needs no request finishes inside the loop.
        if (std::exchange(m_isStarting, true))
            return;
        while (!m_waiting.empty() && m_active < m_pass.itemsAtOnce) {
            const std::shared_ptr<OpenPage> open = m_waiting.front();
            if (open->next == open->page.items.elements().end()) {
                m_waiting.pop_front();
                release(*open);
                continue;
            }
            const ValueView item = *open->next;
            ++open->next;
            ++open->unfinished;
            ++m_active;
            m_pass.work(item, [this, open](ItemOutcome outcome) {
                open->tally.add(std::move(outcome));
                --m_active;
                release(*open);
                startItems();
            });
        }
        m_isStarting = false;
    }

    void release(OpenPage& open) {
        if (--open.unfinished > 0)
            return;
        const auto position = std::ranges::find(m_progress.segments, open.segment, &ScanPosition::segment);
        position->startKey = open.page.lastKey;
        if (open.page.lastKey)
            m_client.afterReading(open.page.readUnits, [this, from = *position] { fetch(from); });
        else
            m_progress.segments.erase(position);
        m_progress.tally.add(open.tally);
        m_pass.advanced();
    }

    PacedClient& m_client;
    const TablePass& m_pass;
    PassProgress& m_progress;
    Value m_request;
    std::deque<std::shared_ptr<OpenPage>> m_waiting;
    std::size_t m_active = 0;
    bool m_isStarting = false;
};

} // namespace

void runPass(PacedClient& client, const TablePass& pass, PassProgress& progress) {
    PassRun(client, pass, progress).run();
}

} // namespace keyloom::migrate
