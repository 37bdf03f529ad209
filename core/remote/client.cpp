#include "core/remote/client.h"

#include "core/dynamo/json.h"
#include "core/keys/timestamps.h"
#include "core/support/text.h"

#include <QRandomGenerator>

namespace keyloom {
namespace {

using namespace std::chrono_literals;
using Failure = HttpAnswer::Failure;
using Kind = RemoteError::Kind;

/// How soon a cancelled task is noticed.
constexpr std::chrono::milliseconds longestTurn = 50ms;
constexpr std::chrono::milliseconds firstAnswerLimit = 8s;
constexpr std::chrono::milliseconds accountLimit = 5s;

} // namespace

void Response::throwIfFailed() const {
    if (error)
        throw RemoteError(*error);
}

Value Response::json() const {
    throwIfFailed();
    return at("The endpoint's answer", [&] { return parseJson(body); });
}

Client::Client(Endpoint endpoint, Task& task, ClientOptions options)
    : m_endpoint(std::move(endpoint)), m_task(task), m_options(options),
      m_credentials(findCredentials(m_endpoint, task)),
      m_transport(m_endpoint, Transport::Service::DynamoDb) {}

std::string Client::account() {
    Transport tokens(m_endpoint, Transport::Service::Tokens);
    std::string account;
    tokens.post({}, "Action=GetCallerIdentity&Version=2011-06-15", m_credentials, accountLimit,
                [&](const HttpAnswer& answer) {
                    account = xmlElement(answer.body, "Account");
                    m_wasSilent = m_endpoint.isExplicit && answer.failure == Failure::Silent;
                });
    while (tokens.inFlight() > 0) {
        m_task.throwIfCancelled();
        tokens.advance(longestTurn);
    }
    return account.empty() ? m_credentials.account : account;
}

Value Client::call(std::string_view operation, ValueView request) {
    return attempt(operation, request).json();
}

Response Client::attempt(std::string_view operation, ValueView request) {
    std::optional<Response> result;
    send(operation, toJson(request), [&](Response response) { result = std::move(response); });
    runUntil([&] { return result.has_value(); });
    return std::move(*result);
}

void Client::send(std::string_view operation, std::string body, Handler handler) {
    m_queue.push_back(
        std::make_shared<Request>(Request{std::string(operation), std::move(body), std::move(handler)}));
}

void Client::after(std::chrono::milliseconds delay, std::function<void()> action) {
    m_timers.emplace(Clock::now() + delay, std::move(action));
}

void Client::runUntil(const std::function<bool()>& done) {
    try {
        while (!done() && pending() > 0)
            turn(done);
    } catch (...) {
        // The other handlers refer to callers that the exception is about to end.
        m_transport.abandon();
        m_queue.clear();
        m_timers.clear();
        throw;
    }
}

void Client::finish() {
    runUntil([] { return false; });
}

void Client::pause(std::chrono::milliseconds delay) {
    bool passed = false;
    after(delay, [&] { passed = true; });
    runUntil([&] { return passed; });
}

std::chrono::milliseconds Client::backoff(int failures) const {
    const std::chrono::milliseconds bound =
        std::min(m_options.longestBackoff, m_options.firstBackoff * (1 << std::clamp(failures - 1, 0, 20)));
    return std::chrono::milliseconds(
        QRandomGenerator::global()->bounded(static_cast<qint64>(bound.count()) + 1));
}

void Client::turn(const std::function<bool()>& done) {
    m_task.throwIfCancelled();
    for (const auto now = Clock::now(); !m_timers.empty() && m_timers.begin()->first <= now;)
        m_timers.extract(m_timers.begin()).mapped()();
    for (; !m_queue.empty() && m_transport.inFlight() < m_options.mostInFlight; m_queue.pop_front())
        start(m_queue.front());
    std::chrono::milliseconds wait = done() || pending() == 0 ? 0ms : longestTurn;
    if (!m_timers.empty())
        wait = std::clamp(
            std::chrono::ceil<std::chrono::milliseconds>(m_timers.begin()->first - Clock::now()), 0ms, wait);
    m_transport.advance(wait);
}

void Client::start(const RequestPtr& request) {
    if (m_credentials.renewAt && currentMillis() >= *m_credentials.renewAt)
        m_credentials = findCredentials(m_endpoint, m_task);
    const std::chrono::milliseconds limit = m_wasSilent ? firstAnswerLimit / 2 : firstAnswerLimit;
    m_transport.post(request->operation, request->body.c_str(), m_credentials, m_hasAnswered ? 0ms : limit,
                     [this, request](HttpAnswer answer) { settle(request, std::move(answer)); });
}

void Client::settle(const RequestPtr& request, HttpAnswer answer) {
    const bool answered = answer.failure == Failure::None;
    m_hasAnswered = m_hasAnswered || answered;
    if (answered && answer.status == 200 && trimmed(answer.body).starts_with('{')) {
        request->handler({std::move(answer.body)});
        return;
    }
    RemoteError error = errorFrom(answer, request->operation, m_endpoint.url, m_credentials);
    if (++request->failures >= attemptsAllowed(answer, error)) {
        request->handler({std::move(answer.body), std::move(error)});
        return;
    }
    ++m_retries;
    if (error.kind() == Kind::Throttled)
        ++m_throttles;
    if (error.kind() == Kind::Expired)
        m_credentials.renewAt = 0;
    after(backoff(request->failures), [this, request] { m_queue.push_front(request); });
}

int Client::attemptsAllowed(const HttpAnswer& answer, const RemoteError& error) const {
    const auto ifNeverAnswered = [&](int attempts) {
        return m_hasAnswered ? m_options.attempts : std::min(attempts, m_options.attempts);
    };
    switch (answer.failure) {
    case Failure::Untrusted:
        return 1;
    case Failure::Silent:
        return ifNeverAnswered(1);
    case Failure::Unreachable:
        return ifNeverAnswered(3);
    case Failure::Broken:
        return ifNeverAnswered(6);
    case Failure::None:
        break;
    }
    if (error.kind() == Kind::Expired)
        return 3;
    return error.kind() == Kind::Throttled || error.kind() == Kind::Server ? m_options.attempts : 1;
}

} // namespace keyloom
