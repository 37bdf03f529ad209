#include "tests/support/mock_server.h"

#include "core/dynamo/json.h"
#include "core/support/error.h"
#include "tests/support/programs.h"

#include <QNetworkProxy>
#include <QTcpServer>
#include <QTcpSocket>
#include <QUrl>

#include <future>

namespace keyloom::testing {
namespace {

using Headers = std::map<std::string, std::string>;
constexpr int pollMillis = 20;

struct Message {
    QByteArray firstLine;
    Headers headers;
    std::string body;
};

std::optional<Message> readMessage(QTcpSocket& socket, const std::atomic<bool>& stopping) {
    const auto await = [&](const auto& ready) {
        while (!ready() && !stopping && socket.state() == QTcpSocket::ConnectedState)
            socket.waitForReadyRead(pollMillis);
        return ready();
    };
    Message message;
    for (;;) {
        if (!await([&] { return socket.canReadLine(); }))
            return std::nullopt;
        const QByteArray line = socket.readLine().trimmed();
        if (line.isEmpty())
            break;
        if (const auto colon = line.indexOf(':'); !message.firstLine.isEmpty())
            message.headers[line.left(colon).toLower().toStdString()] =
                line.mid(colon + 1).trimmed().toStdString();
        else
            message.firstLine = line;
    }
    const qint64 length = QByteArray::fromStdString(message.headers["content-length"]).toLongLong();
    if (!await([&] { return socket.bytesAvailable() >= length; }))
        return std::nullopt;
    message.body = socket.read(length).toStdString();
    return message;
}

void writeMessage(QTcpSocket& socket, std::string text, Headers headers, const std::string& body) {
    headers["content-length"] = std::to_string(body.size());
    headers.erase("expect");
    for (const auto& [name, value] : headers)
        text += "\r\n" + name + ": " + value;
    socket.write(QByteArray::fromStdString(text + "\r\n\r\n" + body));
    while (socket.bytesToWrite() > 0 && socket.waitForBytesWritten()) {
    }
}

/// Bit by bit, so that it shares nothing with the client's.
std::uint32_t crc32Of(std::string_view bytes) {
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit)
            crc = (crc >> 1U) ^ (0xEDB88320U * (crc & 1U));
    }
    return ~crc;
}

class Listener : public QTcpServer {
public:
    explicit Listener(std::function<void(qintptr)> accepted) : m_accepted(std::move(accepted)) {
        setProxy(QNetworkProxy::NoProxy);
        setListenBacklogSize(512);
        listen(QHostAddress::LocalHost);
    }

protected:
    void incomingConnection(qintptr descriptor) override { m_accepted(descriptor); }

private:
    std::function<void(qintptr)> m_accepted;
};

void setEnvironment(const QStringList& entries) {
    for (const QString& name : QProcessEnvironment::systemEnvironment().keys())
        qunsetenv(qPrintable(name));
    for (const QString& entry : entries)
        qputenv(qPrintable(entry.section('=', 0, 0)), entry.section('=', 1).toLocal8Bit());
}

} // namespace

Value MockRequest::json() const {
    return parseJson(body);
}

MockReply MockReply::of(ValueView json) {
    return {toJson(json)};
}

MockReply MockReply::error(std::string_view type, int status, std::string_view message) {
    return {
        toJson(Value::map({{"__type", Value::string("com.amazonaws.dynamodb.v20120810#" + std::string(type))},
                           {"message", ValueView::string(message)}})),
        status};
}

MockReply forwardTo(const std::string& endpoint, const MockRequest& request) {
    QTcpSocket socket;
    socket.setProxy(QNetworkProxy::NoProxy);
    socket.connectToHost(QHostAddress::LocalHost,
                         static_cast<quint16>(QUrl(QString::fromStdString(endpoint)).port()));
    if (!socket.waitForConnected())
        return MockReply::dropped();
    writeMessage(socket, "POST / HTTP/1.1", request.headers, request.body);
    const std::optional<Message> answer = readMessage(socket, false);
    return answer ? MockReply{answer->body, answer->firstLine.split(' ').value(1).toInt()}
                  : MockReply::dropped();
}

MockServer::MockServer(Script script, Calls calls) : m_script(std::move(script)), m_calls(calls) {
    const auto port = std::make_shared<std::promise<quint16>>();
    std::future<quint16> listening = port->get_future();
    m_listener.reset(QThread::create([this, port] {
        std::vector<std::unique_ptr<QThread>> connections;
        Listener listener([&](qintptr descriptor) {
            ++m_connections;
            connections.emplace_back(QThread::create([this, descriptor] { serve(descriptor); }))->start();
        });
        port->set_value(listener.serverPort());
        while (!m_stopping)
            listener.waitForNewConnection(pollMillis);
        for (const std::unique_ptr<QThread>& connection : connections)
            connection->wait();
    }));
    m_listener->start();
    m_port = listening.get();
}

MockServer::~MockServer() {
    m_stopping = true;
    m_listener->wait();
}

std::map<std::string, int> MockServer::operations() const {
    const std::scoped_lock lock(m_countMutex);
    return m_operations;
}

void MockServer::serve(qintptr descriptor) {
    QTcpSocket socket;
    socket.setSocketDescriptor(descriptor);
    while (std::optional<Message> message = readMessage(socket, m_stopping)) {
        const auto found = message->headers.find("x-amz-target");
        const std::string target = found == message->headers.end() ? "" : found->second;
        const MockRequest request{target.substr(target.find('.') + 1), message->headers,
                                  std::move(message->body)};
        {
            const std::scoped_lock lock(m_countMutex);
            ++m_operations[request.operation];
        }
        std::unique_lock turn(m_scriptMutex, std::defer_lock);
        if (m_calls == Calls::OneAtATime)
            turn.lock();
        MockReply reply = m_script(request);
        if (reply.status == 0)
            return;
        reply.headers.emplace("x-amz-crc32", std::to_string(crc32Of(reply.body)));
        writeMessage(socket, "HTTP/1.1 " + std::to_string(reply.status) + " Mock", reply.headers, reply.body);
    }
}

ScopedEnvironment::ScopedEnvironment(const std::map<std::string, std::string>& changes)
    : m_before(QProcessEnvironment::systemEnvironment().toStringList()) {
    setEnvironment(closedEnvironment().toStringList());
    for (const auto& [name, value] : changes) {
        if (value.empty())
            qunsetenv(name.c_str());
        else
            qputenv(name.c_str(), QByteArray::fromStdString(value));
    }
}

ScopedEnvironment::~ScopedEnvironment() {
    setEnvironment(m_before);
}

} // namespace keyloom::testing
