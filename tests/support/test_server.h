#pragma once

#include "core/dynamo/value.h"

#include <QNetworkAccessManager>
#include <QProcess>

namespace keyloom::testing {

/// A DynamoDB stand-in of the test's own, on a free port of 127.0.0.1, for as long as this lives.
class TestServer {
public:
    enum class Kind { Dynalite, Moto };

    /// Why the test must be skipped, or empty if the server's program is on the PATH.
    static std::string whyAbsent(Kind kind);

    /// Returns once it listens. Throws an Error if it does not.
    explicit TestServer(Kind kind);
    ~TestServer();

    std::string endpoint() const;
    /// The JSON of the response, which for an error has `__type`.
    Value call(std::string_view operation, ValueView request);

private:
    QProcess m_process;
    QNetworkAccessManager m_network;
    quint16 m_port = 0;
};

} // namespace keyloom::testing
