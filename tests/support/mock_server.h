#pragma once

#include "core/dynamo/value.h"
#include "core/remote/endpoint.h"

#include <QThread>

#include <functional>
#include <map>
#include <mutex>

namespace keyloom::testing {

struct MockRequest {
    /// Such as "Scan"; empty if the request is not DynamoDB's.
    std::string operation;
    /// By lower-case name.
    std::map<std::string, std::string> headers;
    std::string body;

    Value json() const;
};

struct MockReply {
    std::string body = "{}";
    /// Zero closes the connection without a word.
    int status = 200;
    /// A right x-amz-crc32 is added unless one is here.
    std::map<std::string, std::string> headers;

    static MockReply of(ValueView json);
    static MockReply error(std::string_view type, int status = 400,
                           std::string_view message = "From the mock");
    static MockReply dropped() { return {{}, 0}; }
};

/// Passes a request on to a server of the test's own. A script that does so is a proxy, and can inject
/// faults before or after the server has acted.
MockReply forwardTo(const std::string& endpoint, const MockRequest& request);

/// Answers HTTP on a free port of 127.0.0.1 by a script. It has its own threads, so a test may block.
class MockServer {
public:
    using Script = std::function<MockReply(const MockRequest&)>;
    /// Whether the script runs for one request at a time, or must guard its own state.
    enum class Calls { OneAtATime, Concurrent };

    explicit MockServer(Script script, Calls calls = Calls::OneAtATime);
    ~MockServer();

    std::string endpoint() const { return "http://127.0.0.1:" + std::to_string(m_port); }
    /// With made-up keys.
    EndpointChoice choice() const { return {endpoint(), {}, "us-east-1", true}; }
    /// How often each operation has come.
    std::map<std::string, int> operations() const;
    int connections() const { return m_connections; }

private:
    void serve(qintptr descriptor);

    Script m_script;
    Calls m_calls;
    quint16 m_port = 0;
    std::atomic<bool> m_stopping = false;
    std::atomic<int> m_connections = 0;
    std::mutex m_scriptMutex;
    mutable std::mutex m_countMutex;
    std::map<std::string, int> m_operations;
    std::unique_ptr<QThread> m_listener;
};

/// Gives this process the `closedEnvironment`, with changes, until it is destroyed.
class ScopedEnvironment {
public:
    /// An empty value removes the variable.
    explicit ScopedEnvironment(const std::map<std::string, std::string>& changes = {});
    ~ScopedEnvironment();

private:
    QStringList m_before;
};

} // namespace keyloom::testing
