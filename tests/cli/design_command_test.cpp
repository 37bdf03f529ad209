#include "core/model/model_json.h"
#include "core/support/files.h"
#include "tests/support/testing.h"

#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::testing;

class DesignCommandTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void writesAModelThatPassesTheCheck() {
        const QTemporaryDir folder;
        const std::string designed = folder.filePath("out.keyloom.json").toStdString();
        const std::string brief = sourcePath("tests/data/briefs/book-ecommerce.keyloom.json");
        const ProgramResult result = runCli({"design", brief, "-o", designed});
        QCOMPARE(result.status, 0);
        VERIFY_CONTAINS(result.output, "sorted by createdAt, for recentOrders.");
        VERIFY_CONTAINS(result.output, "1 global index, $");
        QCOMPARE(runCli({"check", designed}).status, 0);
        COMPARE_TEXT(runCli({"design", "-"}, readTextFile(brief)).output, readTextFile(designed));

        const std::string first = readTextFile(designed);
        VERIFY_CONTAINS(runCli({"design", designed, "-o", designed}).output, "Nothing changed");
        COMPARE_TEXT(readTextFile(designed), first);
        VERIFY_CONTAINS(runCli({"design", brief, "--prefer", "bill"}).output, R"("stored": false)");
    }

    void designsTheRestAndFailsIfAReadIsNotServed() {
        const ProgramResult result =
            runCli({"design", sourcePath("tests/data/briefs/property-search.keyloom.json")});
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.errors, "byWords is not served.");
        QCOMPARE(parseModel(result.output).model.tables[0].indexes.size(), 1U);
        QCOMPARE(runCli({"design", "-"}, "{").status, 2);
        const ProgramResult faulty =
            runCli({"design", "-"}, R"({"keyloom": 1, "entities": [{"name": "E", "id": "{id}"}],
            "patterns": [{"name": "drop", "delete": "E", "given": []}]})");
        QCOMPARE(faulty.status, 1);
        VERIFY_CONTAINS(faulty.errors, "error: drop ");
    }
};

KEYLOOM_TEST(DesignCommandTest)
#include "design_command_test.moc"
