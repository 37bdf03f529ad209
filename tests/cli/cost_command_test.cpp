#include "core/dynamo/json.h"
#include "core/support/files.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string copied = sourcePath("resources/examples/profile-copied.keyloom.json");
const std::string once = sourcePath("resources/examples/profile-once.keyloom.json");

} // namespace

class CostCommandTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void writesTheBillAsJson() {
        const ProgramResult result = runCli({"cost", "-", "--format", "json"}, R"({"keyloom": 1,
            "entities": [{"name": "Doc", "id": "{id}", "count": 1048576, "itemBytes": 3996}],
            "patterns": [{"name": "add", "put": "Doc", "perMonth": 1000000}]})");
        QCOMPARE(result.status, 0);
        const Value json = parseJson(result.output);
        VERIFY_CONTAINS(toJson(json["patterns"]),
                        R"([{"name":"add","readUnits":0,"writeUnits":4,"monthlyUsd":2.5,)");
        COMPARE_TEXT(json["storageUsd"].text(), "1");
        COMPARE_TEXT(json["monthlyUsd"].text(), "3.5");
    }

    void showsArithmeticOnlyWhenAsked() {
        const std::string line = "1,000,000 × 1 write unit × $0.625 a million = $0.63";
        QVERIFY(runCli({"cost", once}).output.find(line) == std::string::npos);
        VERIFY_CONTAINS(runCli({"cost", once, "--explain"}).output, line);
        VERIFY_CONTAINS(runCli({"cost", once, "--explain", "--format", "json"}).output, line);
    }

    void comparesTwoDesigns() {
        VERIFY_CONTAINS(runCli({"cost", copied, "--against", once}).output,
                        "One profile is cheaper by $0.04 a month");
        const Value json = parseJson(
            runCli({"cost", copied, "--against", once, "--vary", "latestBooking", "--format", "json"})
                .output);
        QCOMPARE(json["comparison"]["breakEven"].count(), 1U);
        QVERIFY(json["comparison"]["breakEven"].element(0)["perMonth"].bytes().starts_with("1670552"));
        QVERIFY(json["against"]["monthlyUsd"].bytes().starts_with("1.89"));
        const ProgramResult slip = runCli({"cost", copied, "--against", once, "--vary", "boook"});
        QCOMPARE(slip.status, 2);
        VERIFY_CONTAINS(slip.errors, R"(Did you mean "book"?)");
    }

    void takesPricesFromAFile() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("prices.json").toStdString();
        writeFile(path, R"({"storageGbMonth": 0})");
        COMPARE_TEXT(
            parseJson(runCli({"cost", once, "--prices", path, "--format", "json"}).output)["storageUsd"]
                .text(),
            "0");
        QCOMPARE(runCli({"cost", once, "--prices", path, "-o", path}).status, 2);
        writeFile(path, R"({"storageGbMonth": "free"})");
        const ProgramResult refused = runCli({"cost", once, "--prices", path});
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.errors, R"(prices.json: storageGbMonth: free is not a price.)");
    }

    void failsWhenTheBillLeavesOutAFaultyPattern() {
        const ProgramResult result = runCli(
            {"cost", "-"}, R"({"keyloom": 1, "patterns": [{"name": "add", "put": "Doc", "perMonth": 5}]})");
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.errors, "add: Not priced.");
    }
};

KEYLOOM_TEST(CostCommandTest)
#include "cost_command_test.moc"
