#include "core/dynamo/json.h"
#include "core/formats/formats.h"
#include "core/support/files.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string model = R"({"keyloom": 1, "tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK",
    "indexes": [{"name": "ByCity", "partitionKey": "city"}]}], "entities": [{"name": "=A", "attributes": {"city": "string"},
    "keys": {"PK": "<b>{a|lower}", "SK": [{"when": "n > 1", "template": "big"}, {"template": "small"}]}}]})";

std::string chartAs(const std::string& format) {
    return runCli({"chart", "-", "--format", format}, model).output;
}

} // namespace

class FormatsCliTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void printsTheChart() {
        COMPARE_TEXT(
            toJson(parseJson(chartAs("json"))),
            R"({"=A":{"PK":"<b>{a|lower}","SK":[{"when":"n > 1","template":"big"},{"template":"small"}]}})");
        COMPARE_TEXT(chartAs("csv"), "Entity,PK,SK\n'=A,<b>{a|lower},\"big when n > 1; small\"\n");
        COMPARE_TEXT(chartAs("markdown"), "| Entity | PK | SK |\n| --- | --- | --- |\n| =A | "
                                          "\\<b\\>{a\\|lower} | big when n \\> 1; small |\n");
        COMPARE_TEXT(chartAs("text"),
                     "Entity  PK            SK\n=A      <b>{a|lower}  big when n > 1; small\n");
    }

    void printsTheChartOfAFaultyDesign() {
        const ProgramResult result =
            runCli({"chart", "-"}, R"({"keyloom": 1, "entities": [{"name": "A", "id": "{a}"}],
            "links": [{"name": "l", "parent": "Gone", "child": "A"}]})");
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.output, "A#{a}");
        VERIFY_CONTAINS(result.errors, "\"Gone\", which doesn't exist");
    }

    void importsAndExportsThroughFiles() {
        const QTemporaryDir folder;
        const std::string saved = folder.filePath("a.keyloom.json").toStdString();
        const std::string workbench = folder.filePath("workbench.json").toStdString();
        QCOMPARE(runCli({"import", "-", "-o", saved}, R"({"$name": "A", "$key": "{a}"})").status, 0);
        QCOMPARE(runCli({"export", saved, "--to", "workbench", "-o", workbench}).status, 0);
        QVERIFY(openFile(saved).native && !openFile(workbench).native);
        COMPARE_TEXT(openFile(workbench).format, "NoSQL Workbench");
        QCOMPARE(runCli({"export", saved, "--to", "workbench", "-o", saved}).status, 2);
        QCOMPARE(runCli({"import", workbench, "-o", workbench}).status, 2);
        VERIFY_CONTAINS(runCli({"export", saved, "--to", "excel"}).errors, "workbench");
        QCOMPARE(openFile(saved).model.entities.size(), 1U);
    }

    void leavesTheOutputAloneWhenTheInputIsUnusable() {
        const QTemporaryDir folder;
        const std::string saved = folder.filePath("a.keyloom.json").toStdString();
        writeFile(saved, "old");
        for (const auto& [input, message] : std::vector<std::pair<std::string, std::string>>{
                 {R"({"ModelName": "A", "Da)", "standard input: line 1, column 23: the JSON stops"},
                 {R"({"name": "package"})", "not a kind of file that Keyloom opens"},
                 {R"({"keyloom": 9})", "Update Keyloom"},
                 {"\x89PNG", "not UTF-8"}}) {
            const ProgramResult result = runCli({"import", "-", "-o", saved}, input);
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.errors, message);
        }
        COMPARE_TEXT(readTextFile(saved), "old");
    }
};

KEYLOOM_TEST(FormatsCliTest)
#include "formats_cli_test.moc"
