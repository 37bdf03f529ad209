#include "core/dynamo/json.h"
#include "core/support/files.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

#include <set>
#include <sstream>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

std::string desk() {
    return sourcePath("resources/examples/support-desk.keyloom.json");
}

std::vector<Value> linesOf(const std::string& text) {
    std::vector<Value> values;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
        values.push_back(parseJson(line));
    return values;
}

const std::string org = R"({"orgId":"a","orgName":"A","plan":"free","n":1.50})";

const std::string notes =
    R"({"keyloom": 1, "tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [
        {"name": "ByText", "partitionKey": "text", "projection": "KEYS_ONLY"}]}],
    "entities": [{"name": "Note", "id": "{id}", "attributes": {"id": {"type": "uuid", "generate": "uuid"}, "text": "string"}},
                 {"name": "Tag", "id": "{tag}"}],
    "samples": {"Note": [{"text": "\u001b[2J", "more": 1}], "Tag": [{"tag": "a"}, {"tag": "a"}, {}]}})";

} // namespace

class RecordsCliTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void transformsStandardInput() {
        const ProgramResult plain = runCli({"transform", desk(), "--entity", "Org"}, org);
        QCOMPARE(plain.status, 0);
        COMPARE_TEXT(
            plain.output,
            R"({"PK":"Org#a","SK":"Org#a","orgId":"a","orgName":"A","plan":"free","n":1.5,"Type":"Org"})"
            "\n");
        const ProgramResult typed =
            runCli({"transform", desk(), "--entity", "Org", "-", "--format", "dynamodb-json"}, org);
        COMPARE_TEXT(toJson(parseJson(typed.output)["Item"]["n"]), R"({"N":"1.5"})");
    }

    void keepsGoodRecordsAndListsTheRest() {
        const ProgramResult result = runCli({"transform", desk(), "--entity", "Org"},
                                            "orgId,orgName,plan\na#b,A,free\nc,C\nd,D,free\n");
        QCOMPARE(result.status, 1);
        QCOMPARE(linesOf(result.output).size(), 1U);
        VERIFY_CONTAINS(result.errors, "standard input: line 2: orgId is \"a#b\", which holds the delimiter");
        VERIFY_CONTAINS(result.errors, "line 3: this row has 2 cells");
    }

    void refusesAnUnusableCall() {
        const ProgramResult misspelt = runCli({"transform", desk(), "--entity", "Tickt"});
        QCOMPARE(misspelt.status, 2);
        VERIFY_CONTAINS(misspelt.errors, "Ticket");
        QCOMPARE(runCli({"transform", desk(), "--entity", "Org"}, "Dear Ann,\nhello\n").status, 2);
        QCOMPARE(runCli({"items", desk(), "--index", "GSI9"}).status, 2);
    }

    void leavesFilesAloneWhenItFails() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("items.jsonl").toStdString();
        writeFile(path, org);
        QCOMPARE(runCli({"transform", desk(), "--entity", "Org", "-o", path}, '[' + org + ",{").status, 2);
        QCOMPARE(runCli({"transform", desk(), "--entity", "Org", path, "-o", path}).status, 2);
        COMPARE_TEXT(readTextFile(path), org);
    }

    void generatesAnotherIdForEveryRecordAndRun() {
        const QTemporaryDir folder;
        const std::string model = folder.filePath("notes.keyloom.json").toStdString();
        writeFile(model, notes);
        const std::string records = QByteArray("{\"text\":\"0123456789012345678901234567890123456789\"}\n")
                                        .repeated(8000)
                                        .toStdString();
        std::set<std::string> ids;
        for (int run = 0; run < 2; ++run)
            for (const Value& item :
                 linesOf(runCli({"transform", model, "--entity", "Note"}, records).output))
                ids.insert(item["id"].text());
        QCOMPARE(ids.size(), 16000U);
    }

    void listsItemsInKeyOrder() {
        const ProgramResult result = runCli({"items", desk(), "--index", "GSI1", "--format", "jsonl"});
        QCOMPARE(result.status, 0);
        std::string ids;
        for (const Value& item : linesOf(result.output))
            ids += item["ticketId"].text() + ' ';
        COMPARE_TEXT(ids, "T-104 T-101 T-102 T-103 ");
        VERIFY_CONTAINS(runCli({"items", desk()}).output,
                        "Org#birch  Org#birch                           Org     orgId: \"birch\"");
    }

    void honoursProjectionsAndReportsFaultySamples() {
        const ProgramResult table = runCli({"items", "-", "--format", "jsonl"}, notes);
        QCOMPARE(table.status, 1);
        QCOMPARE(linesOf(table.output).size(), 3U);
        VERIFY_CONTAINS(table.errors, "Tag record 2 has the same primary key as Tag record 1");
        VERIFY_CONTAINS(table.errors, "Tag record 3: tag is required");
        QCOMPARE(
            parseJson(runCli({"items", "-", "--index", "ByText", "--format", "jsonl"}, notes).output).count(),
            3U);
        VERIFY_CONTAINS(runCli({"items", "-", "--index", "ByText"}, notes).output, "\\x1b[2J");
    }

    void usesWhatItGenerates() {
        const QTemporaryDir folder;
        const std::string data = folder.filePath("data").toStdString();
        QCOMPARE(runCli({"generate", desk(), "--items", "500", "--seed", "7", "-o", data}).status, 0);
        const ProgramResult result = runCli({"items", desk(), "--data", data, "--format", "jsonl"});
        QCOMPARE(result.status, 0);
        QCOMPARE(linesOf(result.output).size(), 500U);
    }
};

KEYLOOM_TEST(RecordsCliTest)
#include "records_cli_test.moc"
