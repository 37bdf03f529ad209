#include "core/remote/remote_error.h"

#include "core/dynamo/json.h"
#include "core/remote/transport.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <map>

namespace keyloom {
namespace {

using Kind = RemoteError::Kind;

struct Complaint {
    std::string type;
    std::string message;
};

/// DynamoDB complains in JSON, but what checks signatures in front of it may use XML.
Complaint complaintIn(std::string_view body) {
    try {
        const Value json = parseJson(body);
        const std::string_view type = json["__type"].bytes();
        return {std::string(type.substr(type.rfind('#') + 1)),
                (json["message"] ? json["message"] : json["Message"]).text()};
    } catch (const Error&) {
        return {std::string(xmlElement(body, "Code")), std::string(xmlElement(body, "Message"))};
    }
}

Kind kindOf(std::string_view type, long status) {
    static const std::map<std::string_view, Kind> kinds{{"AccessDenied", Kind::Denied},
                                                        {"AuthFailure", Kind::Credentials},
                                                        {"ConditionalCheckFailed", Kind::ConditionFailed},
                                                        {"ExpiredToken", Kind::Expired},
                                                        {"IncompleteSignature", Kind::Credentials},
                                                        {"InternalServerError", Kind::Server},
                                                        {"InvalidClientTokenId", Kind::Credentials},
                                                        {"InvalidSignature", Kind::Credentials},
                                                        {"LimitExceeded", Kind::Throttled},
                                                        {"MissingAuthenticationToken", Kind::Credentials},
                                                        {"ProvisionedThroughputExceeded", Kind::Throttled},
                                                        {"ReplicatedWriteConflict", Kind::Server},
                                                        {"RequestLimitExceeded", Kind::Throttled},
                                                        {"ResourceInUse", Kind::InUse},
                                                        {"ResourceNotFound", Kind::NotFound},
                                                        {"SignatureDoesNotMatch", Kind::Credentials},
                                                        {"Throttling", Kind::Throttled},
                                                        {"TransactionConflict", Kind::Server},
                                                        {"TransactionInProgress", Kind::Server},
                                                        {"UnknownOperation", Kind::Unsupported},
                                                        {"UnrecognizedClient", Kind::Credentials},
                                                        {"Validation", Kind::Invalid}};
    if (constexpr std::string_view suffix = "Exception"; type.ends_with(suffix))
        type.remove_suffix(suffix.size());
    if (const auto found = kinds.find(type); found != kinds.end())
        return found->second;
    if (status == 429)
        return Kind::Throttled;
    return status == 500 || (status >= 502 && status <= 504) ? Kind::Server : Kind::Other;
}

std::string failureInWords(const HttpAnswer& answer, const std::string& url) {
    switch (answer.failure) {
    case HttpAnswer::Failure::Unreachable:
        return fmt::format("Could not connect to {}. Check the address, and that the server is running.",
                           url);
    case HttpAnswer::Failure::Silent:
        return fmt::format("{} did not answer in time. Check the address and the network.", url);
    case HttpAnswer::Failure::Untrusted:
        return fmt::format("The TLS certificate of {} could not be verified, so nothing was sent. To trust a "
                           "private authority, name its certificate file in AWS_CA_BUNDLE.",
                           url);
    default:
        return fmt::format("The connection to {} failed: {}.", url, answer.cause);
    }
}

} // namespace

RemoteError errorFrom(const HttpAnswer& answer, std::string_view operation, const std::string& url,
                      const Credentials& credentials) {
    if (answer.failure != HttpAnswer::Failure::None)
        return {Kind::Unreachable, failureInWords(answer, url)};
    const Complaint complaint = complaintIn(answer.body);
    const std::string type = shortened(credentials.hiddenIn(complaint.type));
    const std::string said = shortened(credentials.hiddenIn(complaint.message), 400);
    const Kind kind = kindOf(type, answer.status);
    const auto explained = [&](const std::string& message) { return RemoteError(kind, message, type); };
    if (kind == Kind::Credentials &&
        (said.starts_with("Signature expired") || said.starts_with("Signature not yet")))
        return explained(fmt::format("{} refused the request's date. Set this computer's clock.", url));
    if (kind == Kind::Credentials)
        return explained(
            fmt::format("{} refused the credentials from {} ({}). Check the access key, the secret "
                        "key and any session token.",
                        url, credentials.source, type));
    if (kind == Kind::Expired)
        return explained(
            fmt::format("The credentials from {} have expired. Renew them.", credentials.source));
    if (kind == Kind::Denied)
        return explained(
            fmt::format("The credentials from {} may not call {}. {}", credentials.source, operation, said));
    if (kind == Kind::Unsupported)
        return explained(fmt::format("{} does not support {}.", url, operation));
    if (answer.status / 100 == 3)
        return explained(fmt::format("{} redirects elsewhere, and Keyloom follows no redirect.", url));
    if (type.empty())
        return explained(fmt::format("{} answered {} with HTTP status {}.{}", url, operation, answer.status,
                                     kind == Kind::Other ? " Is it a DynamoDB endpoint?" : ""));
    return explained(fmt::format("{} failed with {}{}{}", operation, type, said.empty() ? "." : ": ", said));
}

std::string_view xmlElement(std::string_view xml, std::string_view name) {
    const std::string tag = fmt::format("<{}>", name);
    const std::size_t start = xml.find(tag);
    if (start == std::string_view::npos)
        return {};
    xml.remove_prefix(start + tag.size());
    return xml.substr(0, xml.find('<'));
}

} // namespace keyloom
