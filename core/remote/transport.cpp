#include "core/remote/transport.h"

#include <curl/curl.h>
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace keyloom {
namespace {

using Failure = HttpAnswer::Failure;

constexpr long connectSeconds = 5;
constexpr long stalledSeconds = 30;
/// DynamoDB's largest answer holds 16 MB of items, which JSON makes several times longer.
constexpr std::size_t longestAnswer = 128U << 20U;

Failure failureOf(CURLcode code) {
    switch (code) {
    case CURLE_OK:
        return Failure::None;
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
        return Failure::Unreachable;
    case CURLE_OPERATION_TIMEDOUT:
        return Failure::Silent;
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CACERT_BADFILE:
        return Failure::Untrusted;
    default:
        return Failure::Broken;
    }
}

std::size_t receive(char* bytes, std::size_t /*one*/, std::size_t count, void* body) {
    auto& text = *static_cast<std::string*>(body);
    text.append(bytes, count);
    return text.size() > longestAnswer ? 0 : count;
}

bool matchesChecksum(CURL* handle, const std::string& body) {
    curl_header* header = nullptr;
    return curl_easy_header(handle, "x-amz-crc32", 0, CURLH_HEADER, -1, &header) != CURLHE_OK ||
           std::strtoull(header->value, nullptr, 10) ==
               crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
}

} // namespace

// libcurl is told which sockets are ready, because curl_multi_perform would try every request on each turn.
class Transport::Engine {
public:
    Engine(Endpoint endpoint, Service service) : m_endpoint(std::move(endpoint)), m_service(service) {
        [[maybe_unused]] static const CURLcode started = curl_global_init(CURL_GLOBAL_DEFAULT);
        m_multi = curl_multi_init();
        m_waiter = curl_multi_init();
        curl_multi_setopt(m_multi, CURLMOPT_MAXCONNECTS, 1024L);
        curl_multi_setopt(m_multi, CURLMOPT_SOCKETFUNCTION, &Engine::watch);
        curl_multi_setopt(m_multi, CURLMOPT_SOCKETDATA, this);
    }

    ~Engine() {
        abandon();
        curl_multi_cleanup(m_multi);
        curl_multi_cleanup(m_waiter);
    }

    void post(std::string_view operation, const char* body, const Credentials& credentials,
              std::chrono::milliseconds limit, Handler handler) {
        if (m_idle.empty())
            addSlot();
        Slot& slot = *m_idle.back();
        m_idle.pop_back();
        slot.handler = std::move(handler);
        slot.answer = {};
        slot.setHeaders(m_service, operation, credentials.sessionToken);
        curl_easy_setopt(slot.handle, CURLOPT_USERNAME, credentials.accessKey.c_str());
        curl_easy_setopt(slot.handle, CURLOPT_PASSWORD, credentials.secretKey.c_str());
        curl_easy_setopt(slot.handle, CURLOPT_POSTFIELDSIZE_LARGE,
                         static_cast<curl_off_t>(std::strlen(body)));
        curl_easy_setopt(slot.handle, CURLOPT_POSTFIELDS, body);
        curl_easy_setopt(slot.handle, CURLOPT_TIMEOUT_MS, static_cast<long>(limit.count()));
        curl_multi_add_handle(m_multi, slot.handle);
    }

    void advance(std::chrono::milliseconds longest) {
        long due = -1;
        curl_multi_timeout(m_multi, &due);
        const auto wait =
            static_cast<int>(due < 0 ? longest.count() : std::min<long long>(due, longest.count()));
        // A copy, as libcurl changes the list while it acts. The empty multi handle is a portable poll().
        m_polled = m_sockets;
        curl_multi_poll(m_waiter, m_polled.data(), static_cast<unsigned>(m_polled.size()), wait, nullptr);
        int running = 0;
        for (const curl_waitfd& socket : m_polled)
            if (socket.revents != 0)
                curl_multi_socket_action(m_multi, socket.fd,
                                         (socket.revents & CURL_WAIT_POLLIN ? CURL_CSELECT_IN : 0) |
                                             (socket.revents & CURL_WAIT_POLLOUT ? CURL_CSELECT_OUT : 0),
                                         &running);
        curl_multi_socket_action(m_multi, CURL_SOCKET_TIMEOUT, 0, &running);
        while (const CURLMsg* message = curl_multi_info_read(m_multi, &running))
            finish(message->easy_handle, message->data.result);
    }

    void abandon() {
        for (const std::unique_ptr<Slot>& slot : m_slots)
            if (slot->handler)
                release(*slot);
    }

    std::size_t inFlight() const { return m_slots.size() - m_idle.size(); }

private:
    struct Slot {
        CURL* handle = curl_easy_init();
        curl_slist* headers = nullptr;
        /// Empty while the slot is idle.
        Handler handler;
        HttpAnswer answer;

        ~Slot() {
            curl_easy_cleanup(handle);
            curl_slist_free_all(headers);
        }

        // libcurl 7.88 signs wrongly if a header is blanked, or if X-Amz-Date is given.
        void setHeaders(Service service, std::string_view operation, const std::string& token) {
            curl_slist_free_all(std::exchange(headers, nullptr));
            const auto add = [&](const std::string& line) {
                headers = curl_slist_append(headers, line.c_str());
            };
            if (service == Service::DynamoDb) {
                add("Content-Type: application/x-amz-json-1.0");
                add("X-Amz-Target: DynamoDB_20120810." + std::string(operation));
            } else {
                add("Content-Type: application/x-www-form-urlencoded");
            }
            if (!token.empty())
                add("X-Amz-Security-Token: " + token);
            curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
        }
    };

    // libcurl's defaults verify TLS and follow no redirect.
    void addSlot() {
        Slot& slot = *m_slots.emplace_back(std::make_unique<Slot>());
        const bool tokens = m_service == Service::Tokens;
        const std::string scope =
            fmt::format("aws:amz:{}:{}", m_endpoint.region, tokens ? "sts" : "dynamodb");
        CURL* handle = slot.handle;
        curl_easy_setopt(handle, CURLOPT_URL, (tokens ? m_endpoint.accountUrl : m_endpoint.url).c_str());
        curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
        curl_easy_setopt(handle, CURLOPT_AWS_SIGV4, scope.c_str());
        curl_easy_setopt(handle, CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));
        curl_easy_setopt(handle, CURLOPT_USERAGENT, "keyloom/" KEYLOOM_VERSION);
        curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
        curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, connectSeconds);
        curl_easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 1L);
        curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, stalledSeconds);
        curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, &receive);
        curl_easy_setopt(handle, CURLOPT_WRITEDATA, &slot.answer.body);
        curl_easy_setopt(handle, CURLOPT_PRIVATE, &slot);
        if (m_endpoint.isExplicit)
            curl_easy_setopt(handle, CURLOPT_PROXY, "");
        if (!m_endpoint.caBundle.empty())
            curl_easy_setopt(handle, CURLOPT_CAINFO, m_endpoint.caBundle.c_str());
        m_idle.push_back(&slot);
    }

    static int watch(CURL* /*handle*/, curl_socket_t socket, int wanted, void* engine, void* /*socketData*/) {
        std::vector<curl_waitfd>& sockets = static_cast<Engine*>(engine)->m_sockets;
        std::erase_if(sockets, [&](const curl_waitfd& each) { return each.fd == socket; });
        if (wanted != CURL_POLL_REMOVE)
            sockets.push_back({socket, static_cast<short>((wanted & CURL_POLL_IN ? CURL_WAIT_POLLIN : 0) |
                                                          (wanted & CURL_POLL_OUT ? CURL_WAIT_POLLOUT : 0))});
        return 0;
    }

    Handler release(Slot& slot) {
        curl_multi_remove_handle(m_multi, slot.handle);
        m_idle.push_back(&slot);
        return std::exchange(slot.handler, {});
    }

    void finish(CURL* handle, CURLcode code) {
        Slot* slot = nullptr;
        curl_easy_getinfo(handle, CURLINFO_PRIVATE, &slot);
        HttpAnswer answer = std::move(slot->answer);
        curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &answer.status);
        answer.failure = failureOf(code);
        if (code != CURLE_OK) {
            answer.cause = curl_easy_strerror(code);
        } else if (!matchesChecksum(handle, answer.body)) {
            answer.failure = Failure::Broken;
            answer.cause = "The answer does not match its checksum";
        }
        release (*slot)(std::move(answer));
    }

    Endpoint m_endpoint;
    Service m_service;
    CURLM* m_multi = nullptr;
    CURLM* m_waiter = nullptr;
    std::vector<std::unique_ptr<Slot>> m_slots;
    std::vector<Slot*> m_idle;
    std::vector<curl_waitfd> m_sockets;
    std::vector<curl_waitfd> m_polled;
};

Transport::Transport(const Endpoint& endpoint, Service service)
    : m_engine(std::make_unique<Engine>(endpoint, service)) {}

Transport::~Transport() = default;

void Transport::post(std::string_view operation, const char* body, const Credentials& credentials,
                     std::chrono::milliseconds limit, Handler handler) {
    m_engine->post(operation, body, credentials, limit, std::move(handler));
}

void Transport::advance(std::chrono::milliseconds longest) {
    m_engine->advance(longest);
}

void Transport::abandon() {
    m_engine->abandon();
}

std::size_t Transport::inFlight() const {
    return m_engine->inFlight();
}

} // namespace keyloom
