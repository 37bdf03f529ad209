#include "core/remote/endpoint.h"

#include "core/remote/profiles.h"
#include "core/support/error.h"
#include "core/support/text.h"

#include <QRegularExpression>
#include <QUrl>

#include <fmt/core.h>

namespace keyloom {
namespace {

std::string firstGiven(std::initializer_list<std::string> candidates) {
    for (const std::string& candidate : candidates)
        if (!trimmed(candidate).empty())
            return std::string(trimmed(candidate));
    return {};
}

bool matches(const QString& text, const char* pattern) {
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(text).hasMatch();
}

bool isOn(const char* variable, const Profile& profile, const char* setting) {
    return toLower(firstGiven({environmentValue(variable), profile[setting]})) == "true";
}

std::string configuredUrl(const Profile& profile) {
    if (isOn("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", profile, "ignore_configured_endpoint_urls"))
        return {};
    return firstGiven({environmentValue("AWS_ENDPOINT_URL_DYNAMODB"), environmentValue("AWS_ENDPOINT_URL"),
                       profile.services["dynamodb.endpoint_url"], profile["endpoint_url"]});
}

QUrl checkedUrl(const std::string& text) {
    if (text.find('@') != std::string::npos)
        throw Error("An endpoint's URL can't hold a user name or password. Put keys in a profile.");
    const QUrl url(QString::fromStdString(text), QUrl::StrictMode);
    // libcurl signs the path as it stands, so it must be one that needs no escaping.
    if (!url.isValid() || !matches(url.scheme(), "https?") || url.host().isEmpty() || url.hasQuery() ||
        url.hasFragment() || !matches(url.path(), R"((/[\w-][\w.-]*)*/?)"))
        throw Error(fmt::format("\"{}\" is not an endpoint. Give a URL that starts with http:// or https://, "
                                "such as http://127.0.0.1:8000.",
                                shortened(text.substr(0, text.find('?')))));
    return url;
}

std::string awsUrl(std::string_view service, const std::string& region, bool fips) {
    const char* domain = region.starts_with("cn-") ? "com.cn" : region.starts_with("eusc-") ? "eu" : "com";
    // GovCloud's ordinary hosts are the FIPS ones.
    const bool ownHost = fips && !region.starts_with("us-gov-");
    return fmt::format("https://{}{}.{}.amazonaws.{}", service, ownHost ? "-fips" : "", region, domain);
}

} // namespace

Endpoint resolveEndpoint(const EndpointChoice& choice) {
    const Profile profile = loadProfile(choice.profile);
    Endpoint endpoint{choice};
    endpoint.url = firstGiven({choice.url, configuredUrl(profile)});
    endpoint.region = firstGiven({choice.region, environmentValue("AWS_REGION"),
                                  environmentValue("AWS_DEFAULT_REGION"), profile["region"]});
    endpoint.caBundle = firstGiven({environmentValue("AWS_CA_BUNDLE"), profile["ca_bundle"]});
    endpoint.isExplicit = !endpoint.url.empty();
    endpoint.isAws = true;
    if (endpoint.isExplicit) {
        const QUrl url = checkedUrl(endpoint.url);
        endpoint.url = endpoint.accountUrl = url.toString(QUrl::FullyEncoded).toStdString();
        endpoint.isAws = matches(url.host(), R"(.+\.(amazonaws\.(com|com\.cn|eu)|api\.aws))");
    }
    if (endpoint.isAws && choice.withoutCredentials)
        throw Error("AWS needs credentials. Choose a profile, or give the URL of a local server.");
    if (endpoint.region.empty() && endpoint.isAws)
        throw Error("No region is set. Name one, such as us-east-1, or set AWS_REGION.");
    if (endpoint.region.empty())
        endpoint.region = "us-east-1";
    // The region becomes part of a host's name, where even "s3" would lead to a stranger's bucket.
    if (!matches(QString::fromStdString(endpoint.region),
                 endpoint.isAws ? R"([a-z]{2,4}(-[a-z]{1,12}){1,3}-\d{1,2})" : R"([A-Za-z0-9][\w-]{0,62})"))
        throw Error(
            fmt::format("\"{}\" is not a region. Give one such as us-east-1.", shortened(endpoint.region)));
    if (!endpoint.isExplicit) {
        const bool fips = isOn("AWS_USE_FIPS_ENDPOINT", profile, "use_fips_endpoint");
        endpoint.url = awsUrl("dynamodb", endpoint.region, fips);
        endpoint.accountUrl = awsUrl("sts", endpoint.region, fips);
    }
    return endpoint;
}

} // namespace keyloom
