#include "core/dynamo/json.h"
#include "core/support/files.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string faulty = R"x({"keyloom": 1,
"entities": [
  {"name": "Order", "keys": {"PK": "Shop#{shopId}", "SK": "User#{userId}#Order#{orderId}"}},
  {"name": "Click", "id": "{clickId}", "keys": {
    "PK": "Click",
    "SK": "Last"}}],
"patterns": [
  {"name": "place", "put": "Order"},
  {"name": "ordersOfUser", "returns": ["Order"], "given": ["shopId", "userId"],
   "keyCondition": "PK = 'Shop#{shopId}' AND begins_with(SK, 'User#{userId}')"}],
"samples": {"Click": [{"clickId": "a", "tags": [{"x": [1]}]},
  {}]})x";

struct ModelFile {
    explicit ModelFile(const std::string& text) { writeFile(path, text); }
    QTemporaryDir folder;
    std::string path = folder.filePath("a shop.keyloom.json").toStdString();
};

} // namespace

class CheckCommandTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void writesFindingsAsTextAndJson() {
        const ProgramResult text = runCli({"check", "-"}, faulty + '}');
        QCOMPARE(text.status, 1);
        VERIFY_CONTAINS(text.output,
                        "error [wrong-result] ordersOfUser for user 1 also returns the orders of user 10.");
        VERIFY_CONTAINS(text.output, "place\n  PutItem App\n");
        const Value json = parseJson(runCli({"check", "-", "--format", "json"}, faulty + '}').output);
        const ValueView finding = json["findings"].element(1);
        COMPARE_TEXT(finding["pattern"].text() + toJson(finding["entities"]), R"(ordersOfUser["Order"])");
        COMPARE_TEXT(finding["witness"]["params"]["userId"].text(), "1");
        COMPARE_TEXT(finding["witness"]["records"].element(0)["record"]["userId"].text(), "10");
        COMPARE_TEXT(json["patterns"].element(0)["verdict"].text(), "refuted");
        QCOMPARE(runCli({"check", "-"}, "{").status, 2);
    }

    void pointsSarifAtTheCause() {
        const ModelFile file(
            faulty +
            R"(, "accepted": [{"rule": "key-collision", "entities": ["Click"], "reason": "Latest only"},
            {"rule": "wrong-result", "pattern": "ordersOfUser", "reason": "Ids have one length"}]})");
        const ProgramResult result = runCli({"check", file.path, "--format", "sarif"});
        QCOMPARE(result.status, 0);
        const Value sarif = parseJson(result.output);
        std::string found;
        for (const ValueView each : sarif["runs"].element(0)["results"].elements()) {
            const ValueView place = each["locations"].element(0)["physicalLocation"];
            QVERIFY(place["artifactLocation"]["uri"].bytes().ends_with("/a%20shop.keyloom.json"));
            found += each["ruleId"].text() + ':' + place["region"]["startLine"].text() +
                     (each["suppressions"] ? "! " : " ");
        }
        COMPARE_TEXT(found, "refused-sample:12 key-collision:6! wrong-result:9! ");
    }

    void changesKeysOnlyWhenAskedTo() {
        const ModelFile file(faulty + '}');
        QCOMPARE(runCli({"check", file.path, "--fix"}).status, 1);
        VERIFY_CONTAINS(readTextFile(file.path), "'User#{userId}#'");
        VERIFY_CONTAINS(readTextFile(file.path), R"("SK": "Last")");
        QVERIFY(!parseJson(runCli({"check", file.path, "--fix", "--format", "json"}).output)["fixed"]);
        QCOMPARE(runCli({"check", file.path, "--fix-keys"}).status, 0);
        VERIFY_CONTAINS(readTextFile(file.path), "Last#{clickId}");
        QCOMPARE(runCli({"check", "-", "--fix"}, faulty + '}').status, 2);
    }
};

KEYLOOM_TEST(CheckCommandTest)
#include "check_command_test.moc"
