#include "core/formats/model_file.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string stock = R"({"ModelName": "Stock", "DataModel": [{"TableName": "Stock",
    "KeyAttributes": {"PartitionKey": {"AttributeName": "PK"}},
    "GlobalSecondaryIndexes": [{"IndexName": "GSI1", "KeyAttributes": {"PartitionKey": {"AttributeName": "GSI1PK"}}}],
    "TableData": [{"PK": {"S": "BIN#1"}, "GSI1PK": {"S": "BINS"}}, {"PK": {"S": "BIN#2"}, "GSI1PK": {"S": "BINS"}},
                  {"PK": {"S": "BIN#3"}}]}]})";

} // namespace

class ImportInferenceTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void infersByDefault() {
        const ProgramResult result = runCli({"import", "-"}, stock);
        QCOMPARE(result.status, 0);
        COMPARE_TEXT(parseModel(result.output).model.entities.at(0).name, "Bin");
        VERIFY_CONTAINS(result.errors, "note: standard input: Found 1 entity in 3 items; 1 stays literal.");
        VERIFY_CONTAINS(result.errors,
                        "warning: standard input: 1 item of Stock stays literal: BIN#3. It lacks GSI1PK");
    }

    void keepsItemsLiteralOnRequest() {
        const ProgramResult result = runCli({"import", "-", "--no-infer"}, stock);
        const Model model = parseModel(result.output).model;
        QVERIFY(model.entities.empty() && model.tables[0].items.size() == 3);
        COMPARE_TEXT(result.errors, "");
    }
};

KEYLOOM_TEST(ImportInferenceTest)
#include "import_inference_test.moc"
