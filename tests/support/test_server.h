#pragma once

#include "core/dynamo/value.h"
#include "core/remote/endpoint.h"

#include <QNetworkAccessManager>
#include <QProcess>

#include <map>

namespace keyloom::testing {

/// A DynamoDB stand-in of the test's own, on a free port of 127.0.0.1, for as long as this lives.
class TestServer {
public:
    enum class Kind {
        Dynalite,
        Moto,
        SigningMoto ///< It checks signatures, and so takes only `keys`, and no `call`.
    };

    /// Why the test must be skipped, or empty if the server's program is on the PATH.
    static std::string whyAbsent(Kind kind);

    /// Returns once it listens. Throws an Error if it does not.
    explicit TestServer(Kind kind);
    ~TestServer();

    std::string endpoint() const;
    /// With made-up keys.
    EndpointChoice choice() const { return {endpoint(), {}, "us-east-1", true}; }
    /// For SigningMoto: the environment variables that hold a key which it accepts.
    const std::map<std::string, std::string>& keys() const { return m_keys; }
    /// The JSON of the response, which for an error has `__type`.
    Value call(std::string_view operation, ValueView request);

private:
    std::string post(const std::string& service, const std::string& target, const std::string& body);
    void makeKeys();

    QProcess m_process;
    QNetworkAccessManager m_network;
    quint16 m_port = 0;
    std::map<std::string, std::string> m_keys;
};

} // namespace keyloom::testing
