#include "core/keys/timestamps.h"
#include "core/remote/profiles.h"
#include "core/remote/tables.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/core/remote/connected.h"

#include <QTemporaryDir>
#include <QVersionNumber>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

using Variables = std::map<std::string, std::string>;

/// A user's AWS files and nothing else. "DIR" in their text stands for the folder, which starts the PATH.
class Settings {
public:
    Settings(const std::string& config, const std::string& credentials = {}, Variables variables = {}) {
        write("config", config);
        write("credentials", credentials);
        variables.insert({{"AWS_CONFIG_FILE", path("config")},
                          {"AWS_SHARED_CREDENTIALS_FILE", path("credentials")},
                          {"PATH", path("") + ':' + environmentValue("PATH")},
                          {"AWS_ACCESS_KEY_ID", ""},
                          {"AWS_SECRET_ACCESS_KEY", ""},
                          {"AWS_REGION", ""},
                          {"AWS_DEFAULT_REGION", ""}});
        m_environment.emplace(variables);
    }

    std::string path(const QString& name) const { return m_folder.filePath(name).toStdString(); }

    void write(const QString& name, const std::string& text) const {
        writeFile(path(name),
                  QByteArray::fromStdString(text).replace("DIR", m_folder.path().toUtf8()).toStdString());
    }

    void script(const QString& name, const std::string& lines) const {
        write(name, "#!/bin/sh\n" + lines + '\n');
        QFile::setPermissions(m_folder.filePath(name),
                              QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }

private:
    QTemporaryDir m_folder;
    std::optional<ScopedEnvironment> m_environment;
};

/// Finding credentials connects to nothing, so no server is there.
Credentials found(const std::string& profile = {}, const Task& task = Task::unwatched()) {
    return findCredentials(resolveEndpoint({"http://127.0.0.1:1", profile}), task);
}

std::string printsKey(const std::string& key, const std::string& more = {}) {
    return fmt::format(R"(printf '{{"Version":1,"AccessKeyId":"%s","SecretAccessKey":"hush-hush"{}}}' "{}")",
                       more, key);
}

std::string keyUsedBy(const MockRequest& request) {
    const QString header = QString::fromStdString(request.headers.at("authorization"));
    return header.section("Credential=", 1).section('/', 0, 0).toStdString();
}

/// Calls a server on 127.0.0.1 whose self-signed certificate has that name.
std::string overTls(const std::string& name, bool trusted) {
    const QTemporaryDir folder;
    runProgram("openssl",
               {"req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes",
                "-keyout", "key.pem", "-out", "cert.pem", "-subj", "/CN=test", "-addext",
                "subjectAltName=" + name},
               {.folder = folder.path().toStdString()});
    QProcess server;
    server.setWorkingDirectory(folder.path());
    server.start("node", {"-e", R"(const read = require('fs').readFileSync;
        const server = require('https').createServer({key: read('key.pem'), cert: read('cert.pem')},
            (request, response) => response.end('{}'));
        server.listen(0, '127.0.0.1', () => console.log(`${server.address().port}`));
        process.stdin.on('end', () => process.exit()).resume();)"});
    if (!server.waitForReadyRead())
        return "the server did not start";
    const ScopedEnvironment environment(
        Variables{{"AWS_CA_BUNDLE", trusted ? folder.filePath("cert.pem").toStdString() : ""}});
    Client client = clientOf({"https://127.0.0.1:" + server.readAll().trimmed().toStdString()});
    std::string error = errorOf([&] { listTables(client); });
    server.closeWriteChannel();
    server.waitForFinished();
    return error;
}

} // namespace

class CredentialsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void takesTheFirstSourceThatHasKeys() {
        const std::string config = "[default]\naws_access_key_id=inConfig\naws_secret_access_key=s\n"
                                   "[profile work]\naws_access_key_id=workConfig\naws_secret_access_key=s\n";
        const std::string file =
            "[work]\naws_access_key_id=workFile\naws_secret_access_key=s\naws_session_token=t==\n";
        {
            const Settings settings(config, file);
            COMPARE_TEXT(found().accessKey, "inConfig");
            COMPARE_TEXT(found("work").accessKey + found("work").sessionToken, "workFilet==");
            VERIFY_CONTAINS(errorOf([] { found("wrok"); }), "Did you mean \"work\"?");
        }
        {
            const Settings settings(config, file, {{"AWS_PROFILE", "work"}});
            COMPARE_TEXT(found().accessKey, "workFile");
        }
        const Settings settings(
            config, file,
            {{"AWS_PROFILE", "work"}, {"AWS_ACCESS_KEY_ID", "env"}, {"AWS_SECRET_ACCESS_KEY", "s"}});
        COMPARE_TEXT(found().accessKey, "env");
        COMPARE_TEXT(found("work").accessKey, "workFile");
    }

    void readsFilesAsPeopleSaveThem() {
        const Settings settings(
            "\xEF\xBB\xBF# Mine\r\n[ profile  \"two words\" ] ; note\r\n  Region : eu-west-1  \r\n"
            "  s3 =\r\n    region = elsewhere\r\n\r\n  aws_access_key_id = key\r\n"
            "  aws_secret_access_key = a+b/c=");
        COMPARE_TEXT(join(profileNames(), ","), "two words");
        COMPARE_TEXT(resolveEndpoint({.profile = "two words"}).region, "eu-west-1");
        COMPARE_TEXT(found("two words").secretKey, "a+b/c=");
    }

    void saysWhatIsWrongWithoutQuotingAKey() {
        for (const auto& [file, wanted] : std::vector<std::pair<std::string, std::string>>{
                 {"", "There are no credentials"},
                 {"[default]\nhush-hush\n", "credentials, line 2"},
                 {"[default]\naws_secret_access_key=hush-hush\n", "lack the access key id"},
                 {"[default]\naws_access_key_id=k\naws_secret_access_key=hush-hush too\n", "a space"},
                 {"[default]\nrole_arn=r\ncredential_source=Ec2InstanceMetadata\n", "never asks"},
                 {"[default]\ncredential_process=DIR/absent hush-hush\n", "Could not start"},
                 {"[default]\ncredential_process=sh -c 'echo hush-hush; echo hush-hush >&2; exit 3'\n",
                  "No credentials came"},
                 {"[default]\ncredential_process=echo '{\"hush-hush'\n", "is not JSON"},
                 {"[default]\ncredential_process=DIR/old\n", "have expired"}}) {
            const Settings settings("", file);
            settings.script("old", printsKey("k", R"(,"Expiration":"2020-01-01T00:00:00Z")"));
            const std::string error = errorOf([] { found(); });
            QVERIFY2(error.find(wanted) != std::string::npos && error.find("hush") == std::string::npos,
                     error.c_str());
        }
    }

    void runsAProcessWithoutAShell() {
        const Settings settings("[default]\ncredential_process = \"DIR/my keys\" $HOME;`x`\n");
        settings.script("my keys", printsKey("$1"));
        COMPARE_TEXT(found().accessKey, "$HOME;`x`");
        COMPARE_TEXT(join(commandWords(R"(C:\bin\a.exe 'b "c"' d\ e "f\"g" "")"), "|"),
                     R"(C:\bin\a.exe|b "c"|d e|f"g|)");
    }

    void stopsAProcessWhenCancelled() {
        const Settings settings("[default]\ncredential_process = sleep 500\n");
        Task task;
        task.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, found({}, task));
    }

    void asksTheAwsCliForSsoAndKeepsItFromOtherHosts() {
        const Settings settings("[profile sso]\nsso_session = corp\n", {},
                                {{"AWS_EC2_METADATA_DISABLED", "false"},
                                 {"AWS_CONTAINER_CREDENTIALS_FULL_URI", "http://127.0.0.1:1"}});
        settings.script("aws", "echo \"$* $AWS_EC2_METADATA_DISABLED [$AWS_CONTAINER_CREDENTIALS_FULL_URI] "
                               "$AWS_ENDPOINT_URL $AWS_ENDPOINT_URL_STS\" > DIR/asked\n" +
                                   printsKey("sso"));
        COMPARE_TEXT(found("sso").accessKey, "sso");
        COMPARE_TEXT(
            readTextFile(settings.path("asked")),
            "configure export-credentials --format process --profile sso true [] none http://127.0.0.1:1\n");
    }

    void assumesARoleThroughTheRealAwsCli() {
        SKIP_WITHOUT("aws");
        const QString version =
            QString::fromStdString(runProgram("aws", {"--version"}).output).section('/', 1);
        if (QVersionNumber::fromString(version) < QVersionNumber(2, 13))
            QSKIP("This aws is too old to be given an endpoint.");
        const MockServer server([](const MockRequest& request) {
            if (!request.operation.empty())
                return MockReply{fmt::format(R"({{"TableNames":["{}","{}"]}})", keyUsedBy(request),
                                             request.headers.at("x-amz-security-token"))};
            return MockReply{
                "<AssumeRoleResponse><AssumeRoleResult><Credentials><AccessKeyId>assumed</AccessKeyId>"
                "<SecretAccessKey>s</SecretAccessKey><SessionToken>token</SessionToken>"
                "<Expiration>2099-01-01T00:00:00Z</Expiration></Credentials></AssumeRoleResult></"
                "AssumeRoleResponse>"};
        });
        const QTemporaryDir home;
        const Settings settings(
            "[profile role]\nrole_arn = arn:aws:iam::123456789012:role/r\nsource_profile = base\n",
            "[base]\naws_access_key_id=base\naws_secret_access_key=s\n",
            {{"HOME", home.path().toStdString()}});
        Client client = clientOf({server.endpoint(), "role"});
        COMPARE_TEXT(join(listTables(client), " "), "assumed token");
    }

    void renewsWhatHasExpired() {
        const Settings settings("[default]\ncredential_process = DIR/count\n");
        settings.script("count",
                        "printf x >> DIR/runs\n" +
                            printsKey("$(cat DIR/runs)", R"(,"Expiration":"2099-01-01T00:00:00+00:00")"));
        const MockServer server([](const MockRequest& request) {
            return keyUsedBy(request) == "x" ? MockReply::error("ExpiredTokenException") : MockReply();
        });
        Client client = clientOf({server.endpoint()});
        listTables(client);
        listTables(client);
        COMPARE_TEXT(readTextFile(settings.path("runs")), "xx");
        QCOMPARE(found().renewAt, parseTimestamp("2098-12-31T23:55:00Z")->millis);
    }

    void hidesKeysThatAServerQuotes() {
        const Settings settings("", "[default]\naws_access_key_id=hush-access\naws_secret_access_key=hush-"
                                    "secret\naws_session_token=hush-token\n");
        const MockServer server([](const MockRequest& request) {
            return MockReply::error("OddException", 400,
                                    request.headers.at("x-amz-security-token") + ' ' + keyUsedBy(request));
        });
        Client client = clientOf({server.endpoint()});
        COMPARE_TEXT(errorOf([&] { listTables(client); }), "ListTables failed with OddException: … …");
    }

    void resolvesRegionAndEndpointInOrder() {
        const std::string config = "[default]\nregion=eu-west-1\nendpoint_url=http://127.0.0.1:5\n"
                                   "[profile s]\nendpoint_url=http://127.0.0.1:5\nservices=mine\n"
                                   "[services mine]\ndynamodb =\n  endpoint_url = http://127.0.0.1:4\n";
        const auto resolved = [&](const Variables& variables, const EndpointChoice& choice) {
            const Settings settings(config, {}, variables);
            const Endpoint endpoint = resolveEndpoint(choice);
            return endpoint.region + ' ' + endpoint.url +
                   (endpoint.accountUrl == endpoint.url ? "" : ' ' + endpoint.accountUrl);
        };
        COMPARE_TEXT(resolved({}, {}), "eu-west-1 http://127.0.0.1:5");
        COMPARE_TEXT(resolved({}, {.profile = "s"}), "us-east-1 http://127.0.0.1:4");
        Variables variables{{"AWS_DEFAULT_REGION", "eu-west-2"}, {"AWS_ENDPOINT_URL", "http://127.0.0.1:3"}};
        COMPARE_TEXT(resolved(variables, {}), "eu-west-2 http://127.0.0.1:3");
        variables.insert({{"AWS_REGION", "eu-west-3"}, {"AWS_ENDPOINT_URL_DYNAMODB", "http://127.0.0.1:2"}});
        COMPARE_TEXT(resolved(variables, {}), "eu-west-3 http://127.0.0.1:2");
        COMPARE_TEXT(resolved(variables, {"http://127.0.0.1:1", "", "local"}), "local http://127.0.0.1:1");
        variables["AWS_IGNORE_CONFIGURED_ENDPOINT_URLS"] = "true";
        COMPARE_TEXT(
            resolved(variables, {}),
            "eu-west-3 https://dynamodb.eu-west-3.amazonaws.com https://sts.eu-west-3.amazonaws.com");
        VERIFY_CONTAINS(resolved(variables, {.region = "cn-north-1"}),
                        "https://dynamodb.cn-north-1.amazonaws.com.cn ");
        variables["AWS_USE_FIPS_ENDPOINT"] = "true";
        VERIFY_CONTAINS(resolved(variables, {.region = "us-east-1"}),
                        "https://dynamodb-fips.us-east-1.amazonaws.com ");
    }

    void refusesWhatIsNoRegionOrEndpoint() {
        const Settings settings("");
        VERIFY_CONTAINS(errorOf([] { resolveEndpoint({}); }), "No region is set");
        for (const char* region :
             {"s3", "s3-us-west-2", "us-east-1.x", "x/", "us-east-1#", "us-east-1\nx", "a:b", "US-EAST-1"})
            VERIFY_CONTAINS(errorOf([&] { resolveEndpoint({.region = region}); }), "is not a region");
        VERIFY_CONTAINS(errorOf([] { resolveEndpoint({"http://127.0.0.1:1", "", "a:b"}); }),
                        "is not a region");
        for (const char* url : {"127.0.0.1:1", "ftp://127.0.0.1:1", "file:///x", "http://",
                                "http://127.0.0.1:99999", "http://127.0.0.1:1/?a=b"})
            VERIFY_CONTAINS(errorOf([&] { resolveEndpoint({url}); }), "is not an endpoint");
        QVERIFY(errorOf([] {
                    resolveEndpoint({"http://me:hush@127.0.0.1:1"});
                }).starts_with("An endpoint's URL can't hold"));
    }

    void verifiesTls() {
        SKIP_WITHOUT("openssl", "node");
        VERIFY_CONTAINS(overTls("IP:127.0.0.1", false), "could not be verified");
        VERIFY_CONTAINS(overTls("DNS:other.invalid", true), "could not be verified");
        COMPARE_TEXT(overTls("IP:127.0.0.1", true), "no error");
    }
};

KEYLOOM_TEST(CredentialsTest)
#include "credentials_test.moc"
