#include "tests/gui/dropping.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

constexpr auto stack = R"(
Resources:
  Orders: {Type: AWS::Serverless::SimpleTable, Properties: {PrimaryKey: {Name: ref, Type: String}}}
  Archive: {Type: AWS::Serverless::SimpleTable, Properties: {PrimaryKey: {Name: ref, Type: String}}}
  People: {Type: AWS::Serverless::SimpleTable}
  Queue: {Type: AWS::SQS::Queue}
)";
constexpr auto people = "{\"Item\": {\"id\": {\"S\": \"a\"}}}\n{\"Item\": {\"id\": {\"S\": \"b\"}}}\n";

/// Of each table.
QList<std::size_t> itemCounts(const Driver& user) {
    QList<std::size_t> counts;
    for (const Table& table : user.model().tables)
        counts << table.items.size();
    return counts;
}

void importItems(Driver& user, std::string_view content) {
    writeFile(user.scratch("scan.json").toStdString(), content);
    user.answerWithFile(user.scratch("scan.json"));
    user.command("items from a scan");
}

} // namespace

class ImportsTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void saysWhatToDoWithASpreadsheet() {
        Driver user;
        drop(user, "orders.xlsx", "PK\3\4\x14\xff");
        VERIFY_CONTAINS(user.notices().toStdString(), "Save the sheet as CSV");
    }

    void addsADroppedDumpToATemplatesTable() {
        Driver user;
        drop(user, "template.yaml", stack);
        VERIFY_CONTAINS(user.notices().toStdString(), "Imported from CloudFormation");
        VERIFY_CONTAINS(user.notices().toStdString(), "1 other resource (SQS::Queue)");
        drop(user, "people.jsonl", people);
        user.click("Add to this model");
        user.click("Keep Items as They Are");
        VERIFY_CONTAINS(user.notices().toStdString(), "Added 2 items to People.");
        QCOMPARE(itemCounts(user), QList<std::size_t>({0, 0, 2}));
        user.press("Ctrl+Z");
        QCOMPARE(itemCounts(user), QList<std::size_t>({0, 0, 0}));
        drop(user, "people.jsonl", people);
        user.click("Open as a new model");
        QCOMPARE(user.window().workspaces().size(), 2U);
        COMPARE_TEXT(user.model().tables[0].partitionKey.name, "id");
    }

    void letsTheSelectionSettleWhereItemsGo() {
        Driver user;
        drop(user, "template.yaml", stack);
        importItems(user, R"({"Items": [{"other": {"S": "a"}}]})");
        VERIFY_CONTAINS(user.notices().toStdString(),
                        "scan.json: no item has the key of Orders (ref as a string)");
        user.document().select(Subject::ofTable("Archive"));
        importItems(user, R"({"Items": [{"ref": {"S": "a"}}]})");
        QCOMPARE(itemCounts(user), QList<std::size_t>({0, 1, 0}));
    }

    void opensADroppedListOfTables() {
        Driver user;
        drop(user, "tables.json",
             R"([{"TableName": "One", "KeySchema": [{"AttributeName": "k", "KeyType": "HASH"}]}])");
        COMPARE_TEXT(user.model().tables[0].name, "One");
    }
};

KEYLOOM_TEST(ImportsTest)
#include "imports_test.moc"
