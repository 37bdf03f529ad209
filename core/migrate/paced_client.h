#pragma once

#include "core/migrate/pacer.h"
#include "core/remote/scan.h"

namespace keyloom::migrate {

/// Sends a pass's requests no faster than its rates allow. Handlers run as the client's do.
class PacedClient {
public:
    PacedClient(Client& client, Rates rates);

    Client& client() const { return m_client; }
    /// `bytes` is the size of the item.
    void write(std::string_view operation, ValueView request, std::size_t bytes, Client::Handler handler);
    /// A consistent read. The handler gets an absent value if there is no such item.
    void get(const std::string& table, ValueView key, std::size_t bytes,
             std::function<void(ValueView)> handler);
    /// Runs `action` once the units of a page that has been read are paid for.
    void afterReading(double units, std::function<void()> action);

private:
    void when(Pacer& pacer, double units, std::function<void()> action);

    Client& m_client;
    Pacer m_reads;
    Pacer m_writes;
    /// The second in which throttles are being counted, and the client's counts at its start.
    Pacer::Clock::time_point m_secondEnds;
    std::size_t m_requests = 0;
    std::size_t m_retries;
    std::size_t m_throttles;
};

} // namespace keyloom::migrate
