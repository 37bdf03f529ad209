#include "core/dynamo/json.h"
#include "core/formats/workbench.h"
#include "tests/core/formats/importing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string file = R"({"ModelName": "Shop", "DataModel": [{"TableName": "Shop",
    "KeyAttributes": {"PartitionKey": {"AttributeName": "PK"}, "SortKey": {"AttributeName": "State#Date"}},
    "GlobalSecondaryIndexes": [{"IndexName": "GSI1", "KeyAttributes": {"PartitionKey": {"AttributeName": "G"}}}],
    "TableData": [{"PK": {"S": "a"}, "State#Date": {"S": "1"}, "G": {"S": "g"}}, {"PK": {"S": "a"}, "State#Date": {"S": "2"}}]}],
    "AccessPatterns": [{"Name": "One", "Type": "GetItem", "Description": "By key", "TableName": "Shop"},
        {"Name": "Many", "Type": "Query", "TableName": "Shop"},
        {"Name": "Many", "Type": "Query", "TableName": "Shop", "IndexName": "GSI1"},
        {"Name": "All", "Type": "Scan", "TableName": "Shop"},
        {"Name": "Add", "Type": "PutItem", "TableName": "Shop"},
        {"Name": "Lost", "Type": "Query", "TableName": "Gone"}]})";

} // namespace

class WorkbenchPatternsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void turnsReadsIntoPatternsThatRun() {
        const OpenedFile shop = opened(file);
        COMPARE_TEXT(shop.model.patterns[0].description, "By key");
        VERIFY_CONTAINS(warningsOf(shop), "not used in the design: 2 access patterns (Add, Lost)");
        const auto found = [&](std::vector<std::string> arguments) {
            arguments.insert(arguments.begin(), {"query", "-", "--format", "json"});
            const Value result = parseJson(runCli(arguments, modelToText(shop.model)).output);
            return result["operation"].text() + ' ' + std::to_string(result["items"].count());
        };
        COMPARE_TEXT(found({"One", "--param", "PK=a", "--param", "State#Date=2"}), "GetItem 1");
        COMPARE_TEXT(found({"Many", "--param", "PK=a"}), "Query 2");
        COMPARE_TEXT(found({"Many2", "--param", "G=g"}), "Query 1");
        COMPARE_TEXT(found({"All"}), "Scan 2");
    }

    void exportsThemAsTheyCame() {
        const Exported exported = exportWorkbench(opened(file).model);
        COMPARE_TEXT(toJson(parseJson(exported.text)["AccessPatterns"]),
                     toJson(parseJson(file)["AccessPatterns"]));
        QVERIFY(exported.warnings.empty());
    }

    void countsOnlyAddedAndEditedOnesAsLeftOut() {
        Model model = opened(modelToText(opened(file).model)).model;
        model.patterns[0].keyCondition = "PK = {other}";
        model.patterns.push_back({.name = "Mine", .scan = true});
        VERIFY_CONTAINS(exportWorkbench(model).warnings.at(0), "Left out: 2 access patterns.");
    }
};

KEYLOOM_TEST(WorkbenchPatternsTest)
#include "workbench_patterns_test.moc"
