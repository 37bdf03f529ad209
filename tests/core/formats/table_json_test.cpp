#include "core/dynamo/json.h"
#include "core/formats/table_json.h"
#include "tests/core/formats/importing.h"
#include "tests/support/test_server.h"

#include <map>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

Table orders() {
    return modelOf(
               R"("tables": [{"name": "Orders", "partitionKey": "PK", "sortKey": {"name": "at", "type": "N"},
        "billing": "provisioned", "indexes": [
            {"name": "ByPlace", "partitionKey": ["land", "town"], "sortKey": ["at", {"name": "b", "type": "B"}], "projection": ["x"]},
            {"name": "ByTown", "local": true, "sortKey": "town", "projection": "KEYS_ONLY"}]}])")
        .tables[0];
}

const std::map<std::string, std::string> realTables{
    {"DynamoDB_Secondary_Indexes.yaml", "TableOfBooks Category/Title provisioned; TitleIndex Title []; local "
                                        "LanguageIndex Category/Language []"},
    {"DynamoDB_Table.yaml", "myDynamoDBTable HashKeyElementName provisioned"},
    {"GlobalTable_OnDemand.json", "MyGT PK/SK; GSI1 GSI1PK/GSI1SK"},
    {"appsync-singletable_template.yaml", "DDBTable PK/SK; ParentGSI parentPK/parentSK"},
    {"aws-node-rest-api-with-dynamodb_serverless.yml",
     "serverless-rest-api-with-dynamodb-dev id provisioned"},
    {"mytable.json", "mytable PK/SK"},
    {"schema.json", "testTable id:N provisioned"},
    {"todos.json", "serverless-rest-api-with-dynamodb-dev id provisioned"},
    {"OneTable.json", "aws-samples__amazon-dynamodb-labs__OneTable PK/SK; gsi1 PK1/SK1; gsi2 PK2/SK2; gsi3 "
                      "PK3/SK3; gsi4 PK4/SK4"},
    {"onetable-test-schema.json",
     "nubo-db__dynoxide__onetable-test-schema pk/sk; GSI1 gs1pk/gs1sk; GSI2 gs2pk/gs2sk []"}};

std::vector<std::string> realFiles() {
    std::vector<std::string> files;
    for (const char* folder : {"cloudformation", "table-json", "onetable"})
        std::ranges::move(sharedFiles(std::string("real-files/") + folder), std::back_inserter(files));
    return files;
}

} // namespace

class TableJsonTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void writesTheRequest() {
        Table table = orders();
        table.indexes[0].sortKey[0].type = Type::Number;
        COMPARE_TEXT(toJson(createTableRequest(table, {{1, 2}, {{"ByPlace", {3, 4}}}})), toJson(parseJson(R"({
            "TableName": "Orders",
            "AttributeDefinitions": [{"AttributeName": "PK", "AttributeType": "S"}, {"AttributeName": "at", "AttributeType": "N"},
                {"AttributeName": "land", "AttributeType": "S"}, {"AttributeName": "town", "AttributeType": "S"},
                {"AttributeName": "b", "AttributeType": "B"}],
            "KeySchema": [{"AttributeName": "PK", "KeyType": "HASH"}, {"AttributeName": "at", "KeyType": "RANGE"}],
            "GlobalSecondaryIndexes": [{"IndexName": "ByPlace",
                "KeySchema": [{"AttributeName": "land", "KeyType": "HASH"}, {"AttributeName": "town", "KeyType": "HASH"},
                              {"AttributeName": "at", "KeyType": "RANGE"}, {"AttributeName": "b", "KeyType": "RANGE"}],
                "Projection": {"ProjectionType": "INCLUDE", "NonKeyAttributes": ["x"]},
                "ProvisionedThroughput": {"ReadCapacityUnits": 3, "WriteCapacityUnits": 4}}],
            "LocalSecondaryIndexes": [{"IndexName": "ByTown",
                "KeySchema": [{"AttributeName": "PK", "KeyType": "HASH"}, {"AttributeName": "town", "KeyType": "RANGE"}],
                "Projection": {"ProjectionType": "KEYS_ONLY"}}],
            "BillingMode": "PROVISIONED", "ProvisionedThroughput": {"ReadCapacityUnits": 1, "WriteCapacityUnits": 2}})")));
    }

    void readsListsAndResponses() {
        const std::string first = toJson(createTableRequest(orders()));
        const std::string second = toJson(createTableRequest(defaultTable()));
        for (const std::string& text :
             {'[' + first + ',' + second + ']',
              R"({"Table": )" + first + "}\n" + R"({"TableDescription": )" + second + '}'})
            COMPARE_TEXT(outlineOf(opened(text).model),
                         "Orders PK/at:N provisioned; ByPlace land,town/at:N,b:B [x]; local ByTown PK/town "
                         "[]\nApp PK/SK");
    }

    void saysWhatItAssumesAndLeavesOut() {
        const OpenedFile file = opened(R"({"Table": {"TableName": "T-1", "TableName": "T-2", "ItemCount": 3,
            "AttributeDefinitions": [{"AttributeName": "spare", "AttributeType": "S"}],
            "KeySchema": [{"AttributeName": "Type", "KeyType": "HASH"}],
            "ProvisionedThroughput": {"ReadCapacityUnits": 0}, "DeletionProtectionEnabled": false, "Tags": [],
            "TimeToLiveSpecification": {"AttributeName": "until", "Enabled": false},
            "StreamSpecification": {"StreamEnabled": true}}})");
        COMPARE_TEXT(outlineOf(file.model), "T-2 Type");
        COMPARE_TEXT(file.model.tables[0].typeAttribute, "");
        COMPARE_TEXT(warningsOf(file), "Given twice, where the last counts: $.Table.TableName.\n"
                                       "T-2: AttributeDefinitions lacks Type, so type S was assumed.\n"
                                       "T-2: a model has no place for the disabled time to live on until, "
                                       "StreamSpecification and the unused definition of spare.");
        VERIFY_CONTAINS(
            refusalOf(R"([{"TableName": "a", "KeySchema": [{"AttributeName": "a", "KeyType": "hash"}]}])"),
            R"($[0].KeySchema[0].KeyType: expected "HASH" or "RANGE")");
        VERIFY_CONTAINS(refusalOf(R"({"keyloom": 1, "name": "a", "name": "b"})"), "given twice. Remove one");
    }

    void importsRealFiles() {
        if (realFiles().empty())
            QSKIP("There are no shared real files.");
        for (const std::string& path : realFiles())
            COMPARE_TEXT(outlineOf(openFile(path).model), realTables.at(path.substr(path.rfind("__") + 2)));
    }

    void motoCreatesAndDescribesWhatWasImported() {
        if (const std::string why = TestServer::whyAbsent(TestServer::Kind::Moto); !why.empty())
            QSKIP(why.c_str());
        TestServer server(TestServer::Kind::Moto);
        std::vector<Model> models{Model()};
        for (const std::string& path : realFiles())
            models.push_back(openFile(path).model);
        for (const Model& model : models) {
            const Value name = Value::map({{"TableName", ValueView::string(model.tables[0].name)}});
            const Value created = server.call("CreateTable", createTableRequest(model.tables[0]));
            QVERIFY2(!created["__type"], toJson(created).c_str());
            for (const Value& response : {created, server.call("DescribeTable", name)})
                COMPARE_TEXT(outlineOf(opened(toPrettyJson(response)).model), outlineOf(model));
            server.call("DeleteTable", name);
        }
    }
};

KEYLOOM_TEST(TableJsonTest)
#include "table_json_test.moc"
