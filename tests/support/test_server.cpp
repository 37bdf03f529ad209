#include "tests/support/test_server.h"

#include "core/dynamo/json.h"
#include "core/support/error.h"
#include "tests/support/programs.h"

#include <QEventLoop>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QTcpServer>
#include <QTcpSocket>

namespace keyloom::testing {
namespace {

QString programOf(TestServer::Kind kind) {
    return kind == TestServer::Kind::Dynalite ? "dynalite" : "moto_server";
}

quint16 freePort() {
    QTcpServer probe;
    probe.setProxy(QNetworkProxy::NoProxy);
    if (!probe.listen(QHostAddress::LocalHost))
        throw Error("No port of 127.0.0.1 is free.");
    return probe.serverPort();
}

bool isListening(quint16 port) {
    QTcpSocket socket;
    socket.setProxy(QNetworkProxy::NoProxy);
    socket.connectToHost(QHostAddress::LocalHost, port);
    return socket.waitForConnected(1000);
}

} // namespace

std::string TestServer::whyAbsent(Kind kind) {
    return whyMissing({programOf(kind).toStdString()});
}

TestServer::TestServer(Kind kind) : m_port(freePort()) {
    m_process.setProcessEnvironment(closedEnvironment());
    m_process.setStandardOutputFile(QProcess::nullDevice());
    m_process.setStandardErrorFile(QProcess::nullDevice());
    QStringList arguments{"--host", "127.0.0.1", "--port", QString::number(m_port)};
    if (kind == Kind::Dynalite)
        arguments << "--createTableMs" << "0";
    m_process.start(programOf(kind), arguments);
    m_network.setProxy(QNetworkProxy::NoProxy);
    for (int attempt = 0; !isListening(m_port); ++attempt) {
        if (attempt == 1200 || m_process.waitForFinished(50) || m_process.state() == QProcess::NotRunning)
            throw Error(programOf(kind).toStdString() + " did not start.");
    }
}

TestServer::~TestServer() {
    m_process.kill();
    m_process.waitForFinished();
}

std::string TestServer::endpoint() const {
    return "http://127.0.0.1:" + std::to_string(m_port);
}

Value TestServer::call(std::string_view operation, ValueView request) {
    QNetworkRequest post(QUrl(QString::fromStdString(endpoint())));
    post.setTransferTimeout(60'000);
    post.setRawHeader("Content-Type", "application/x-amz-json-1.0");
    post.setRawHeader("X-Amz-Target",
                      QByteArray::fromStdString("DynamoDB_20120810." + std::string(operation)));
    post.setRawHeader("X-Amz-Date", "20260101T000000Z");
    // Both servers want the header, and neither checks the signature.
    post.setRawHeader("Authorization",
                      "AWS4-HMAC-SHA256 Credential=dummy/20260101/us-east-1/dynamodb/aws4_request, "
                      "SignedHeaders=host, Signature=0");
    const std::unique_ptr<QNetworkReply> reply(
        m_network.post(post, QByteArray::fromStdString(toJson(request))));
    QEventLoop loop;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    loop.exec();
    return at(std::string(operation) + ' ' + toJson(request),
              [&] { return parseJson(reply->readAll().toStdString()); });
}

} // namespace keyloom::testing
