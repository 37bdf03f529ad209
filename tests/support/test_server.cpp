#include "tests/support/test_server.h"

#include "core/dynamo/json.h"
#include "core/remote/remote_error.h"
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
    QProcessEnvironment environment = closedEnvironment();
    if (kind == Kind::SigningMoto)
        environment.insert("INITIAL_NO_AUTH_ACTION_COUNT", "3");
    m_process.setProcessEnvironment(environment);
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
    if (kind == Kind::SigningMoto)
        makeKeys();
    // moto loads a service when it is first called, which on a busy machine would look like a dead endpoint.
    if (kind != Kind::Dynalite) {
        post("sts", {}, "Version=2011-06-15&Action=GetCallerIdentity");
        post("dynamodb", "DynamoDB_20120810.ListTables", "{}");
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
    const std::string answer =
        post("dynamodb", "DynamoDB_20120810." + std::string(operation), toJson(request));
    return at(std::string(operation) + ' ' + toJson(request), [&] { return parseJson(answer); });
}

std::string TestServer::post(const std::string& service, const std::string& target, const std::string& body) {
    QNetworkRequest request(QUrl(QString::fromStdString(endpoint())));
    request.setTransferTimeout(60'000);
    request.setRawHeader("Content-Type",
                         target.empty() ? "application/x-www-form-urlencoded" : "application/x-amz-json-1.0");
    if (!target.empty())
        request.setRawHeader("X-Amz-Target", QByteArray::fromStdString(target));
    request.setRawHeader("X-Amz-Date", "20260101T000000Z");
    // Both servers want the header, and neither checks the signature unless told to.
    request.setRawHeader("Authorization", QByteArray::fromStdString(
                                              "AWS4-HMAC-SHA256 Credential=dummy/20260101/us-east-1/" +
                                              service + "/aws4_request, SignedHeaders=host, Signature=0"));
    const std::unique_ptr<QNetworkReply> reply(m_network.post(request, QByteArray::fromStdString(body)));
    QEventLoop loop;
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    loop.exec();
    return reply->readAll().toStdString();
}

// These are the three calls that moto takes unsigned.
void TestServer::makeKeys() {
    const auto iam = [&](const std::string& action) {
        return post("iam", {}, "Version=2010-05-08&UserName=tester&Action=" + action);
    };
    iam("CreateUser");
    iam("PutUserPolicy&PolicyName=all&PolicyDocument=" +
        QUrl::toPercentEncoding(
            R"({"Version":"2012-10-17","Statement":[{"Effect":"Allow","Action":"*","Resource":"*"}]})")
            .toStdString());
    const std::string key = iam("CreateAccessKey");
    m_keys["AWS_ACCESS_KEY_ID"] = xmlElement(key, "AccessKeyId");
    m_keys["AWS_SECRET_ACCESS_KEY"] = xmlElement(key, "SecretAccessKey");
}

} // namespace keyloom::testing
