#include "core/dynamo/semantics.h"
#include "core/formats/model_file.h"
#include "core/support/files.h"
#include "tests/core/remote/connected.h"

#include <QDir>
#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string desk = sourcePath("resources/examples/support-desk.keyloom.json");

} // namespace

class EndpointCommandsTest : public QObject {
    Q_OBJECT
    std::optional<TestServer> m_moto;

    /// Signed with the keys that the server accepts, unless `options` gives others.
    ProgramResult run(std::vector<std::string> arguments, RunOptions options = {}) {
        arguments.insert(arguments.end(), {"--endpoint-url", m_moto->endpoint()});
        options.environment.insert(m_moto->keys().begin(), m_moto->keys().end());
        return runProgram(cliPath(), arguments, options);
    }

private Q_SLOTS:
    void initTestCase() {
        SKIP_WITHOUT("moto_server");
        m_moto.emplace(TestServer::Kind::SigningMoto);
    }

    void deploysAndVerifiesEveryExample_data() {
        QTest::addColumn<QString>("path");
        for (const QFileInfo& file :
             QDir(QString::fromStdString(sourcePath("resources/examples"))).entryInfoList(QDir::Files))
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
    }

    void deploysAndVerifiesEveryExample() {
        QFETCH(QString, path);
        const ProgramResult deployment = run({"deploy", path.toStdString(), "--samples"});
        COMPARE_TEXT(deployment.errors, "");
        QCOMPARE(deployment.status, 0);
        QVERIFY2(deployment.output.starts_with("Account   123456789012\nRegion    us-east-1\nEndpoint  " +
                                               m_moto->endpoint()),
                 deployment.output.c_str());
        const ProgramResult verification = run({"verify", path.toStdString(), "--format", "json"});
        QCOMPARE(verification.status, 0);
        const Value report = parseJson(verification.output);
        QVERIFY(report["complete"].isTrue());
        for (const char* part : {"tables", "items", "patterns"}) {
            QVERIFY(report[part].count() > 0);
            for (const ValueView remark : report[part].elements())
                QVERIFY2(remark["severity"].bytes() == "ok", toJson(remark).c_str());
        }
    }

    void pullsAModelThatGivesTheSameItems() {
        const auto inOhio = [&](std::vector<std::string> arguments) {
            arguments.insert(arguments.end(), {"--region", "us-east-2"});
            return run(arguments);
        };
        const auto itemsOf = [](const std::string& path) {
            const ItemStore store(loadModel(path).model);
            Value items = Value::list();
            for (const ItemId id : store.tables()[0].view(0))
                items.add(store.tables()[0].item(id).toValue());
            return items;
        };
        const QTemporaryDir folder;
        const std::string pulled = folder.filePath("pulled.keyloom.json").toStdString();
        const std::string sensors = sourcePath("resources/examples/sensor-fleet.keyloom.json");
        QCOMPARE(inOhio({"deploy", sensors, "--samples"}).status, 0);
        const ProgramResult missing = inOhio({"pull", "Sensor", "-o", pulled});
        QCOMPARE(missing.status, 2);
        VERIFY_CONTAINS(missing.errors, R"(in us-east-2. Did you mean "Sensors"?)");
        QVERIFY(!QFile::exists(QString::fromStdString(pulled)));

        VERIFY_CONTAINS(inOhio({"pull", "Sensors", "-o", pulled}).errors, "which is all that it holds");
        QVERIFY(equalValues(itemsOf(pulled), itemsOf(sensors)));
        QVERIFY(!loadModel(pulled).model.entities.empty());
        COMPARE_TEXT(loadModel(pulled).model.tables[0].ttlAttribute, "expiresAt");
        QVERIFY(readTextFile(pulled).find("127.0.0.1") == std::string::npos);
        VERIFY_CONTAINS(inOhio({"verify", pulled}).output, "No faults.");

        VERIFY_CONTAINS(inOhio({"pull", "Sensors", "-o", pulled, "--items", "3"}).errors, "as a sample");
        QCOMPARE(itemsOf(pulled).count(), 3U);
    }

    void changesNothingInADryRunOrARefusal() {
        const auto inEurope = [&](std::vector<std::string> arguments) {
            arguments.insert(arguments.end(), {desk, "--region", "eu-west-1"});
            return run(arguments);
        };
        const Value plan = parseJson(inEurope({"deploy", "--dry-run", "--format", "json"}).output);
        COMPARE_TEXT(plan["steps"].element(0)["rule"].text(), "create-table");
        QVERIFY(!plan["applied"].isTrue());
        const ProgramResult missing = inEurope({"verify"});
        QCOMPARE(missing.status, 1);
        VERIFY_CONTAINS(missing.output,
                        "There is no table \"SupportDesk\" at " + m_moto->endpoint() + " in eu-west-1.");
        QCOMPARE(inEurope({"deploy", "--samples"}).status, 0);
        VERIFY_CONTAINS(inEurope({"deploy"}).output, "There is nothing to do.");
        const ProgramResult again = inEurope({"deploy", "--samples"});
        QCOMPARE(again.status, 1);
        VERIFY_CONTAINS(again.errors, "Nothing was changed. The live table SupportDesk is not empty");
    }

    void saysThatCredentialsAreWrong() {
        for (const char* variable : {"AWS_SECRET_ACCESS_KEY", "AWS_ACCESS_KEY_ID", "AWS_SESSION_TOKEN"}) {
            const ProgramResult result = run({"deploy", desk}, {.environment = {{variable, "hush-hush"}}});
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.errors, "refused the credentials from the environment");
            QVERIFY((result.output + result.errors).find("hush") == std::string::npos);
        }
    }

    void signsWithKeysFromAProcess() {
        const QTemporaryDir folder;
        const std::string config = folder.filePath("config").toStdString();
        writeFile(config, fmt::format(R"([profile mine]
credential_process = echo '{{"Version": 1, "AccessKeyId": "{}", "SecretAccessKey": "{}"}}')",
                                      m_moto->keys().at("AWS_ACCESS_KEY_ID"),
                                      m_moto->keys().at("AWS_SECRET_ACCESS_KEY")));
        const ProgramResult result =
            run({"deploy", desk, "--dry-run", "--profile", "mine"},
                {.environment = {{"AWS_CONFIG_FILE", config}, {"AWS_ACCESS_KEY_ID", "other"}}});
        COMPARE_TEXT(result.errors, "");
        QCOMPARE(result.status, 0);
    }

    void saysThatAnEndpointIsDead() {
        const std::string gone = MockServer({}).endpoint();
        for (const char* command : {"deploy", "verify"}) {
            const ProgramResult result = runProgram(cliPath(), {command, desk, "--endpoint-url", gone});
            QCOMPARE(result.status, 2);
            COMPARE_TEXT(result.errors, "error: Could not connect to " + gone +
                                            ". Check the address, and that the server is running.\n");
        }
    }

    void takesNoEndpointFromAModel() {
        const MockServer named([](const MockRequest&) { return MockReply(); });
        const std::string model = fmt::format(
            R"({{"keyloom": 1, "endpoint": "{0}", "endpointUrl": "{0}", "tables": [{{"name": "Plain", "partitionKey": "PK", "endpoint_url": "{0}"}}]}})",
            named.endpoint());
        QCOMPARE(run({"deploy", "-"}, {.input = model}).status, 0);
        QCOMPARE(named.connections(), 0);
    }
};

KEYLOOM_TEST(EndpointCommandsTest)
#include "endpoint_commands_test.moc"
