#include "core/support/files.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::testing;

class ExportCommandTest : public QObject {
    Q_OBJECT

    const std::string m_club = sourcePath("tests/data/exports/club.keyloom.json");
    const std::string m_awkward = sourcePath("tests/data/exports/awkward.keyloom.json");

private Q_SLOTS:
    void writesTheSameBytesEveryTime() {
        for (const char* format : {"create-table", "cloudformation", "terraform", "cdk", "batch-write",
                                   "s3-import", "markdown", "html"}) {
            const ProgramResult first = runCli({"export", m_club, "--to", format});
            QCOMPARE(first.status, 0);
            VERIFY_CONTAINS(first.output, "GSI2PK");
            COMPARE_TEXT(first.errors, "");
            COMPARE_TEXT(runCli({"export", m_club, "--to", format}).output, first.output);
        }
    }

    void takesAPatternOrATable() {
        const ProgramResult read = runCli(
            {"export", m_club, "--to", "partiql", "--pattern", "firstScorer", "--param", "teamId=a=b"});
        VERIFY_CONTAINS(read.output, "'Team#a=b'");
        VERIFY_CONTAINS(read.errors, "warning: PartiQL has no LIMIT");
        VERIFY_CONTAINS(runCli({"export", m_awkward, "--to", "s3-import", "--table", "2024"}).output,
                        "literal");
    }

    void pricesADocumentAsAsked() {
        const QTemporaryDir folder;
        const std::string prices = folder.filePath("prices.json").toStdString();
        writeFile(prices, R"({"storageGbMonth": 2.5})");
        const std::string model = R"({"keyloom": 1, "tables": [{"name": "Docs", "partitionKey": "PK"}],
            "entities": [{"name": "Doc", "id": "{id}", "itemBytes": 3996, "count": 1048576}]})";
        VERIFY_CONTAINS(runCli({"export", "-", "--to", "markdown"}, model).output, "$1.00");
        VERIFY_CONTAINS(runCli({"export", "-", "--to", "markdown", "--prices", prices}, model).output,
                        "$10.00");
        QCOMPARE(runCli({"export", m_club, "--to", "html", "--prices", prices, "-o", prices}).status, 2);
    }

    void refusesChoicesThatTheFormatWouldIgnore() {
        VERIFY_CONTAINS(runCli({"export", m_club, "--to", "aws-cli"}).errors, "Name it with --pattern");
        QCOMPARE(runCli({"export", m_club, "--to", "cdk", "--pattern", "join"}).status, 2);
        QCOMPARE(runCli({"export", m_club, "--to", "cdk", "--table", "Club"}).status, 2);
        QCOMPARE(runCli({"export", m_club, "--to", "s3-import", "--table", "Clb"}).status, 2);
    }

    void keepsTheOldFileWhenTheDesignIsRefused() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("main.tf").toStdString();
        writeFile(path, "earlier");
        const ProgramResult result =
            runCli({"export", "-", "--to", "terraform", "-o", path},
                   R"({"keyloom": 1, "tables": [{"name": "a b", "partitionKey": "PK"}]})");
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.errors, "a b is not a name that DynamoDB takes");
        COMPARE_TEXT(readTextFile(path), "earlier");
    }
};

KEYLOOM_TEST(ExportCommandTest)
#include "export_command_test.moc"
