#include "core/remote/credentials.h"

#include "core/dynamo/json.h"
#include "core/keys/timestamps.h"
#include "core/remote/profiles.h"
#include "core/support/error.h"

#include <QDeadlineTimer>
#include <QProcess>

#include <fmt/core.h>

namespace keyloom {
namespace {

/// Long enough to approve a sign-in on a phone.
constexpr std::chrono::minutes commandPatience{2};
constexpr std::int64_t renewalMarginMillis = 5 * 60'000;

Credentials checked(Credentials credentials) {
    if (credentials.accessKey.empty() || credentials.secretKey.empty())
        throw Error(fmt::format("The credentials from {} lack the {}.", credentials.source,
                                credentials.accessKey.empty() ? "access key id" : "secret access key"));
    // They go into headers, where a line break would start another.
    const std::string all = credentials.accessKey + credentials.secretKey + credentials.sessionToken;
    if (!std::ranges::all_of(all, [](char c) { return c > ' ' && c <= '~'; }))
        throw Error(fmt::format("The credentials from {} hold a space or another character that no key has. "
                                "Copy them again.",
                                credentials.source));
    return credentials;
}

std::string sourceOf(const Profile& profile) {
    return fmt::format("the profile \"{}\"", profile.name);
}

std::optional<Credentials> keysIn(const ProfileSection& section, const Profile& profile) {
    if (section["aws_access_key_id"].empty() && section["aws_secret_access_key"].empty())
        return std::nullopt;
    return checked({section["aws_access_key_id"], section["aws_secret_access_key"],
                    section["aws_session_token"], sourceOf(profile), profile["aws_account_id"]});
}

QProcessEnvironment withoutMetadata() {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("AWS_EC2_METADATA_DISABLED", "true");
    environment.remove("AWS_CONTAINER_CREDENTIALS_RELATIVE_URI");
    environment.remove("AWS_CONTAINER_CREDENTIALS_FULL_URI");
    return environment;
}

/// A program that prints credentials.
struct Supplier {
    std::vector<std::string> words;
    QProcessEnvironment environment;
    /// For messages, which can't show the words: an argument may be a secret.
    std::string name;
    std::string ifAbsent;
    std::string ifFailed;
};

std::string outputOf(const Supplier& supplier, const Task& task) {
    QStringList words;
    for (const std::string& word : supplier.words)
        words << QString::fromStdString(word);
    QProcess process;
    process.setProcessEnvironment(supplier.environment);
    process.setStandardInputFile(QProcess::nullDevice());
    process.setStandardErrorFile(QProcess::nullDevice());
    process.start(words.value(0), words.mid(1));
    if (!process.waitForStarted())
        throw Error(fmt::format("Could not start {}. {}", supplier.name, supplier.ifAbsent));
    const QDeadlineTimer deadline(commandPatience);
    while (!process.waitForFinished(50) && process.state() != QProcess::NotRunning)
        if (task.cancelled() || deadline.hasExpired() || process.bytesAvailable() > 1 << 20)
            process.kill();
    task.throwIfCancelled();
    if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        throw Error(fmt::format("No credentials came from {}. {}", supplier.name, supplier.ifFailed));
    return process.readAllStandardOutput().toStdString();
}

Credentials suppliedBy(const Supplier& supplier, const Profile& profile, const Task& task) {
    const std::string output = outputOf(supplier, task);
    const std::string unreadable = fmt::format("The output of {} is not JSON with Version 1, AccessKeyId, "
                                               "SecretAccessKey and perhaps an ISO 8601 Expiration.",
                                               supplier.name);
    Value json;
    try {
        json = parseJson(output);
    } catch (const Error&) {
        // The parser's message quotes the text.
        throw Error(unreadable);
    }
    const std::optional<Instant> expiry = parseTimestamp(json["Expiration"].bytes());
    if (json["Version"].bytes() != "1" || (!expiry && !json["Expiration"].bytes().empty()))
        throw Error(unreadable);
    Credentials credentials{json["AccessKeyId"].text(), json["SecretAccessKey"].text(),
                            json["SessionToken"].text(), sourceOf(profile), json["AccountId"].text()};
    if (expiry) {
        const std::int64_t left = expiry->millis - currentMillis();
        if (left <= 0)
            throw Error(fmt::format("The credentials from {} have expired. Sign in again.", supplier.name));
        credentials.renewAt = expiry->millis - std::min(renewalMarginMillis, left / 2);
    }
    return checked(credentials);
}

Supplier ownProcess(const Profile& profile) {
    return {commandWords(profile["credential_process"]), withoutMetadata(),
            "the credential_process of " + sourceOf(profile),
            "Check the program's path: it runs without a shell.", "Run it in a terminal to see why."};
}

/// For roles, SSO and `aws login`. `named` is false where the environment describes the role.
Supplier awsCli(const Profile& profile, const Endpoint& endpoint, bool named) {
    Supplier supplier{{"aws", "configure", "export-credentials", "--format", "process"},
                      withoutMetadata(),
                      "\"aws configure export-credentials\" for " + sourceOf(profile),
                      "Roles and SSO need version 2 of the AWS CLI on the PATH.",
                      "Run it in a terminal to see why. An SSO session may need \"aws sso login\"."};
    for (const char* variable : {"AWS_REGION", "AWS_DEFAULT_REGION"})
        supplier.environment.insert(variable, QString::fromStdString(endpoint.region));
    if (named)
        supplier.words.insert(supplier.words.end(), {"--profile", profile.name});
    if (!endpoint.isAws) {
        // Nothing may go to another host. A role is assumed at the endpoint, but an SSO token must not be
        // sent there, so other services get a value that is no URL and only cached sessions work.
        if (environmentValue("AWS_ENDPOINT_URL_STS").empty())
            supplier.environment.insert("AWS_ENDPOINT_URL_STS", QString::fromStdString(endpoint.url));
        supplier.environment.insert("AWS_ENDPOINT_URL", "none");
        supplier.environment.insert("AWS_IGNORE_CONFIGURED_ENDPOINT_URLS", "false");
        supplier.environment.insert("no_proxy", "*");
    }
    return supplier;
}

} // namespace

std::string Credentials::hiddenIn(std::string_view text) const {
    QByteArray bytes = QByteArrayView(text).toByteArray();
    // A made-up key such as "x" is no secret, and hiding it would garble the text.
    for (const std::string& secret : {sessionToken, secretKey, accessKey})
        if (secret.size() >= 8)
            bytes.replace(QByteArray::fromStdString(secret), "…");
    return bytes.toStdString();
}

Credentials findCredentials(const Endpoint& endpoint, const Task& task) {
    if (endpoint.choice.withoutCredentials)
        return {"local", "local", {}, "made-up keys"};
    const bool useEnvironment = endpoint.choice.profile.empty();
    if (useEnvironment && !environmentValue("AWS_ACCESS_KEY_ID").empty())
        return checked({environmentValue("AWS_ACCESS_KEY_ID"), environmentValue("AWS_SECRET_ACCESS_KEY"),
                        environmentValue("AWS_SESSION_TOKEN"), "the environment",
                        environmentValue("AWS_ACCOUNT_ID")});
    const Profile profile = loadProfile(endpoint.choice.profile);
    if (profile["credential_source"] == "Ec2InstanceMetadata" ||
        profile["credential_source"] == "EcsContainer")
        throw Error(
            fmt::format("The credential_source of {} is a metadata address, which Keyloom never asks. "
                        "Put the credentials in the environment.",
                        sourceOf(profile)));
    if (!(profile["role_arn"] + profile["sso_session"] + profile["sso_start_url"]).empty())
        return suppliedBy(awsCli(profile, endpoint, true), profile, task);
    if (useEnvironment && !environmentValue("AWS_WEB_IDENTITY_TOKEN_FILE").empty())
        return suppliedBy(awsCli(profile, endpoint, false), profile, task);
    if (const std::optional<Credentials> keys = keysIn(profile.credentials, profile))
        return *keys;
    if (!profile["login_session"].empty())
        return suppliedBy(awsCli(profile, endpoint, true), profile, task);
    if (!profile["credential_process"].empty())
        return suppliedBy(ownProcess(profile), profile, task);
    if (const std::optional<Credentials> keys = keysIn(profile.config, profile))
        return *keys;
    throw Error(fmt::format("There are no credentials in {}{}. Set AWS_ACCESS_KEY_ID and "
                            "AWS_SECRET_ACCESS_KEY, or choose a profile that has some.",
                            useEnvironment ? "the environment or " : "", sourceOf(profile)));
}

// QProcess::splitCommand knows no single quotes. A backslash escapes only what needs it, so that Windows
// paths stay whole.
std::vector<std::string> commandWords(std::string_view line) {
    std::vector<std::string> words;
    bool inWord = false;
    char quote = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        const char c = line[i];
        if (!quote && (c == ' ' || c == '\t')) {
            inWord = false;
            continue;
        }
        if (!std::exchange(inWord, true))
            words.emplace_back();
        const std::string_view escapable = quote == '\'' ? "" : quote ? "\"\\" : "\"\\' ";
        if (c == '\\' && i + 1 < line.size() && escapable.find(line[i + 1]) != std::string_view::npos)
            words.back() += line[++i];
        else if (quote ? c == quote : c == '"' || c == '\'')
            quote = quote ? '\0' : c;
        else
            words.back() += c;
    }
    return words;
}

} // namespace keyloom
