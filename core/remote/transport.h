#pragma once

#include "core/remote/credentials.h"

#include <chrono>
#include <memory>

namespace keyloom {

struct HttpAnswer {
    enum class Failure {
        None,
        Unreachable, ///< No connection was made.
        Silent,      ///< No answer came in time.
        Broken,      ///< The connection dropped, or the answer was damaged.
        Untrusted    ///< TLS failed.
    };
    Failure failure = Failure::None;
    /// libcurl's words for the failure.
    std::string cause;
    long status = 0;
    std::string body;
};

/// Signed POSTs to one URL, many at once on one thread, over connections that stay open.
class Transport {
public:
    enum class Service { DynamoDb, Tokens };
    using Handler = std::function<void(HttpAnswer)>;

    Transport(const Endpoint& endpoint, Service service);
    ~Transport();

    /// `body` must live until `handler` has been called. A zero `limit` waits for as long as bytes move.
    void post(std::string_view operation, const char* body, const Credentials& credentials,
              std::chrono::milliseconds limit, Handler handler);
    /// Waits at most `longest` for something to happen, and calls the handlers of what has finished.
    void advance(std::chrono::milliseconds longest);
    /// Drops every request without calling its handler.
    void abandon();
    std::size_t inFlight() const;

private:
    class Engine;
    std::unique_ptr<Engine> m_engine;
};

} // namespace keyloom
