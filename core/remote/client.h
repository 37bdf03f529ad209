#pragma once

#include "core/dynamo/value.h"
#include "core/remote/remote_error.h"
#include "core/remote/transport.h"

#include <deque>
#include <map>

namespace keyloom {

struct ClientOptions {
    /// Further requests wait their turn.
    std::size_t mostInFlight = 64;
    /// For each request. An endpoint that has never answered gets fewer, so that a dead one fails quickly.
    int attempts = 10;
    /// The wait before a retry is random, up to a bound that starts here and doubles.
    std::chrono::milliseconds firstBackoff{50};
    std::chrono::milliseconds longestBackoff{5000};
};

/// What came of a request, after any retries.
struct Response {
    /// JSON text, also for an error that has some.
    std::string body;
    std::optional<RemoteError> error;

    bool failedWith(RemoteError::Kind kind) const { return error && error->kind() == kind; }
    void throwIfFailed() const;
    /// Throws the error, if there is one. For items, `readPage` is much faster.
    Value json() const;
};

/// Calls DynamoDB. One thread uses it, and keeps many requests in flight: `send` queues them, and their
/// handlers run inside `runUntil`, `finish` and `call`. A handler may `send`, but not wait.
///
/// What is worth retrying is retried, so a write may reach the server twice: make each safe to repeat.
/// When a handler throws, or the task is cancelled, every other request is dropped and the wait throws.
class Client {
public:
    using Handler = std::function<void(Response)>;

    /// Finds the credentials, and connects to nothing yet. Throws an Error.
    explicit Client(Endpoint endpoint, Task& task = Task::unwatched(), ClientOptions options = {});

    const Endpoint& endpoint() const { return m_endpoint; }
    Task& task() const { return m_task; }
    /// Asks whose the credentials are. Empty if neither the endpoint nor their source says.
    std::string account();

    /// One request, waited for. Throws a RemoteError.
    Value call(std::string_view operation, ValueView request);
    /// The same, but an error is left in the response.
    Response attempt(std::string_view operation, ValueView request);

    void send(std::string_view operation, std::string body, Handler handler);
    /// Runs `action` as it would a handler, once `delay` has passed.
    void after(std::chrono::milliseconds delay, std::function<void()> action);
    /// Requests and actions that have not finished.
    std::size_t pending() const { return m_queue.size() + m_timers.size() + m_transport.inFlight(); }
    /// Returns once `done` holds or nothing is pending.
    void runUntil(const std::function<bool()>& done);
    void finish();
    void pause(std::chrono::milliseconds delay);

    /// A random wait for something that has failed so many times.
    std::chrono::milliseconds backoff(int failures) const;
    /// How many attempts have been retried so far, and how many of those were throttled.
    std::size_t retries() const { return m_retries; }
    std::size_t throttles() const { return m_throttles; }

private:
    using Clock = std::chrono::steady_clock;
    struct Request {
        std::string operation;
        std::string body;
        Handler handler;
        int failures = 0;
    };
    using RequestPtr = std::shared_ptr<Request>;

    void turn(const std::function<bool()>& done);
    void start(const RequestPtr& request);
    void settle(const RequestPtr& request, HttpAnswer answer);
    int attemptsAllowed(const HttpAnswer& answer, const RemoteError& error) const;

    Endpoint m_endpoint;
    Task& m_task;
    ClientOptions m_options;
    Credentials m_credentials;
    Transport m_transport;
    std::deque<RequestPtr> m_queue;
    std::multimap<Clock::time_point, std::function<void()>> m_timers;
    bool m_hasAnswered = false;
    /// The endpoint has already kept the user waiting, when asked for the account.
    bool m_wasSilent = false;
    std::size_t m_retries = 0;
    std::size_t m_throttles = 0;
};

} // namespace keyloom
