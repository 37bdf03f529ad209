#include "core/migrate/paced_client.h"

#include "core/cost/call_cost.h"
#include "core/dynamo/json.h"
#include "core/remote/tables.h"

#include <utility>

namespace keyloom::migrate {

using namespace std::chrono_literals;

PacedClient::PacedClient(Client& client, Rates rates)
    : m_client(client), m_reads(rates.readUnits), m_writes(rates.writeUnits),
      m_secondEnds(Pacer::Clock::now() + 1s), m_retries(client.retries()), m_throttles(client.throttles()) {}

void PacedClient::when(Pacer& pacer, double units, std::function<void()> action) {
    const auto now = Pacer::Clock::now();
    ++m_requests;
    if (now >= m_secondEnds) {
        const std::size_t attempts = std::exchange(m_requests, 0) + m_client.retries() - m_retries;
        const double share =
            static_cast<double>(m_client.throttles() - m_throttles) / static_cast<double>(attempts);
        m_reads.adapt(share);
        m_writes.adapt(share);
        m_retries = m_client.retries();
        m_throttles = m_client.throttles();
        m_secondEnds = now + 1s;
    }
    if (const std::chrono::milliseconds wait = pacer.book(units, now); wait > 0ms)
        m_client.after(wait, std::move(action));
    else
        action();
}

void PacedClient::write(std::string_view operation, ValueView request, std::size_t bytes,
                        Client::Handler handler) {
    when(m_writes, cost::writeUnitsOf(static_cast<double>(bytes)),
         [this, operation, body = toJson(request), handler = std::move(handler)]() mutable {
             m_client.send(operation, std::move(body), std::move(handler));
         });
}

void PacedClient::get(const std::string& table, ValueView key, std::size_t bytes,
                      std::function<void(ValueView)> handler) {
    when(m_reads, cost::readUnitsOf(static_cast<double>(bytes), true),
         [this, body = toJson(itemRequest(table, key)), handler = std::move(handler)] {
             m_client.send("GetItem", body, [handler](const Response& response) {
                 handler(readPage(response).items.element(0));
             });
         });
}

void PacedClient::afterReading(double units, std::function<void()> action) {
    m_reads.book(units, Pacer::Clock::now());
    when(m_reads, 0, std::move(action));
}

} // namespace keyloom::migrate
