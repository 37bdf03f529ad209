#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/formats/workbench.h"
#include "core/store/sample_faults.h"
#include "core/support/files.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string shop = R"({"ModelName": "Shop", "Extra": [1.50],
    "ModelMetadata": {"Description": "d", "AWSService": "Amazon DynamoDB", "Version": "3.0", "Extra": null},
    "DataModel": [{"TableName": "Shop", "BillingMode": "PROVISIONED", "ProvisionedCapacitySettings": {"a": 1},
        "KeyAttributes": {"PartitionKey": {"AttributeName": "PK", "AttributeType": "S"}, "Extra": 1,
                          "SortKey": {"AttributeName": "SK", "AttributeType": "S", "MapFunction": {}}},
        "NonKeyAttributes": [{"AttributeName": "G", "AttributeType": "S"}, {"AttributeName": "n", "AttributeType": "N"},
                             {"AttributeName": "n", "AttributeType": "N", "Extra": 1}],
        "GlobalSecondaryIndexes": [{"IndexName": "GSI1", "Extra": 1,
            "KeyAttributes": {"PartitionKey": {"AttributeName": "G", "AttributeType": "S"}, "SortKey": null},
            "Projection": {"ProjectionType": "INCLUDE", "NonKeyAttributes": ["n"], "Extra": 1}}],
        "LocalSecondaryIndexes": [],
        "TableData": [{"PK": {"S": "t"}, "SK": {"S": "1"}, "undeclared": {"M": {"a": 1}}}, {}],
        "TableFacets": [
            {"FacetName": "A", "KeyAttributeAlias": {"PartitionKeyAlias": "PK", "SortKeyAlias": "id"},
             "NonKeyAttributes": ["n"], "TableData": [{"PK": {"S": "a"}, "SK": {"S": "1"}, "n": {"N": 1}},
                                                      {"PK": {"S": "a"}, "SK": {"S": "2"}, "n": {"N": " 2.0"}}]},
            {"FacetName": "B", "NonKeyAttributes": ["G"], "TableData": [{"PK": {"S": "b"}, "SK": {"S": "1"}, "G": {"S": "g"}}]},
            {"FacetName": "C"}]},
      {"TableName": "Bare", "KeyAttributes": {"PartitionKey": {"AttributeName": "k", "AttributeType": "N"}},
       "GlobalSecondaryIndexes": [], "TableData": [], "TimeToLiveAttribute": "ttl"}],
    "AccessPatterns": [{"Name": "p", "TableName": "Shop"}]})";

/// Imported, saved and opened again.
Model reopened(std::string_view text) {
    const LoadedModel loaded = parseModel(modelToText(importWorkbench(parseJson(text)).model));
    return loaded.warnings.empty() ? loaded.model : Model();
}

Value exported(const Model& model) {
    return parseJson(exportWorkbench(model).text);
}

Value firstTable(const Model& model) {
    return Value(exported(model)["DataModel"].element(0));
}

/// "t1 | A: a1 a2": the keys of the table's own items, then of each facet's.
std::string placesIn(const Model& model) {
    const Table& table = model.tables[0];
    const auto keysIn = [&](ValueView owner) {
        std::string text;
        for (const ValueView item : owner["TableData"].elements())
            if (item.count() > 0)
                text +=
                    ' ' + item[table.partitionKey.name]["S"].text() + item[table.sortKey->name]["S"].text();
        return text;
    };
    const Value json = firstTable(model);
    std::string text = keysIn(json);
    for (const ValueView facet : json["TableFacets"].elements())
        text += " | " + facet["FacetName"].text() + ':' + keysIn(facet);
    return text;
}

std::string declaredIn(ValueView table) {
    std::string text;
    for (const ValueView each : table["NonKeyAttributes"].elements())
        text += each["AttributeName"].text() + ':' + each["AttributeType"].text() + ' ';
    return text;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

} // namespace

class WorkbenchTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void keepsEverything() {
        QVERIFY(equalValues(exported(reopened(shop)), parseJson(shop)));
        const std::string empty =
            R"({"ModelName": "", "ModelMetadata": {"AWSService": "x", "Version": "2.0"}, "DataModel": []})";
        QVERIFY(equalValues(exported(reopened(empty)), parseJson(empty)));
    }

    void readsTheDesign() {
        const Model model = reopened(shop);
        QVERIFY(model.name == "Shop" && model.description == "d" &&
                model.tables[0].billing == Billing::Provisioned);
        QVERIFY(model.tables[0].indexes.at(0).projection.attributes == std::vector<std::string>{"n"});
        QVERIFY(model.tables[1].partitionKey.type == Type::Number && !model.tables[1].sortKey);
        QCOMPARE(model.tables[0].items.size(), 5U);
    }

    void realFilesComeBackAsTheyWere() {
        const std::vector<std::string> paths = sharedFiles("real-files/workbench");
        if (paths.empty())
            QSKIP("The shared files are absent.");
        for (const std::string& path : paths) {
            const std::string text = readTextFile(path);
            Value wanted = parseJson(text);
            Value metadata(wanted["ModelMetadata"]);
            metadata.set("AWSService", ValueView::string("Amazon DynamoDB"));
            if (!metadata["Version"])
                metadata.add("Version", ValueView::string("2.0"));
            const Model model = reopened(text);
            QVERIFY2(equalValues(exported(model), wanted.set("ModelMetadata", metadata)), path.c_str());

            const ItemStore store(model);
            QVERIFY2(store.chart().problems.empty(), path.c_str());
            for (const SampleFault& fault : findSampleFaults(store, 100).listed)
                QVERIFY2(model.tables[fault.table].items[fault.origin.row].toValue().count() == 0,
                         fault.message.c_str());
            for (const TableItems& table : store.tables())
                for (const ItemId id : table.view(0))
                    for (const char* tag : {R"({"S":)", R"({"N":)", R"({"M":)", R"({"L":)"})
                        QVERIFY2(toJson(table.item(id).toValue()).find(tag) == std::string::npos,
                                 path.c_str());
        }
    }

    void itemsStayInTheirFacetsThroughEdits() {
        Model model = reopened(shop);
        RecordSet& items = model.tables[0].items;
        COMPARE_TEXT(placesIn(model), " t1 | A: a1 a2 | B: b1 | C:");
        items =
            items.withRecord(2, parseJson(R"({"PK": {"S": "a"}, "SK": {"S": "1"}, "new": {"BOOL": true}})"));
        items = items.withRecord(3, parseJson(R"({"PK": {"S": "x"}, "SK": {"S": "9"}, "n": {"N": "7"}})"));
        items = items.spliced(0, 2, {});
        items = items.appended(RecordSet::of(std::vector{
            parseJson(R"({"PK": {"S": "n"}, "SK": {"S": "1"}, "o": {"L": []}})"), items[2].toValue()}));
        COMPARE_TEXT(placesIn(model), " n1 | A: a1 x9 | B: b1 | C:");
        VERIFY_CONTAINS(join(exportWorkbench(model).warnings, ""),
                        "1 item of Shop with an earlier item's primary key");
        const Value table = firstTable(model);
        COMPARE_TEXT(declaredIn(table), "G:S n:N n:N new:BOOL o:L ");
        COMPARE_TEXT(toJson(table["TableFacets"].element(0)["NonKeyAttributes"]), R"(["n","new"])");
    }

    void showsRenames() {
        Model model = reopened(shop);
        Table& table = model.tables[0];
        table.name = "Store";
        table.partitionKey.name = "pk";
        table.indexes[0].name = "ByH";
        table.indexes[0].partitionKey[0].name = "H";
        table.items = table.items.withFieldRenamed("PK", "pk").withFieldRenamed("G", "H");
        table.billing = Billing::OnDemand;
        COMPARE_TEXT(placesIn(model), " t1 | A: a1 a2 | B: b1 | C:");
        const Value json = firstTable(model);
        COMPARE_TEXT(declaredIn(json), "n:N n:N H:S ");
        COMPARE_TEXT(toJson(json["TableFacets"].element(1)["NonKeyAttributes"]), R"(["H"])");
        COMPARE_TEXT(json["TableFacets"].element(0)["KeyAttributeAlias"]["PartitionKeyAlias"].bytes(), "pk");
        COMPARE_TEXT(json["GlobalSecondaryIndexes"].element(0)["IndexName"].bytes(), "ByH");
        QVERIFY(json["BillingMode"].bytes() == "PAY_PER_REQUEST" && !json["ProvisionedCapacitySettings"]);
        COMPARE_TEXT(exported(model)["AccessPatterns"].element(0)["TableName"].bytes(), "Store");
        table.sortKey.reset();
        QVERIFY(!firstTable(model)["KeyAttributes"]["SortKey"]);
    }

    void warnsOfItemsThatLackTheKey() {
        Model model = reopened(shop);
        QVERIFY(exportWorkbench(model).warnings.empty());
        model.tables[0].sortKey->name = "other";
        VERIFY_CONTAINS(join(exportWorkbench(model).warnings, ""),
                        "Shop has 4 items without the table's key");
    }

    void addsAFacetForANewEntity() {
        Model model = reopened(shop);
        model.entities =
            modelOf(R"("entities": [{"name": "A", "id": "{i}"}], "samples": {"A": [{"i": "1"}]})").entities;
        COMPARE_TEXT(placesIn(model), " t1 | A: a1 a2 | B: b1 | C: | A2: A#1A#1");
    }

    void listsARepeatedItemOnce() {
        const std::string text =
            replaced(shop, "}}}, {}]", R"(}}}, {"PK": {"S": "b"}, "SK": {"S": "1"}, "G": {"S": "g"}}])");
        VERIFY_CONTAINS(importWorkbench(parseJson(text)).warnings.at(0), "1 item in more than one place");
        COMPARE_TEXT(placesIn(reopened(text)), " t1 | A: a1 a2 | B: b1 | C:");
    }

    void exportsAModelMadeHere() {
        const Model model =
            modelOf(R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK", "indexes": [
                {"name": "Local", "local": true, "sortKey": "L"}, {"name": "Multi", "partitionKey": ["L", "i"]}]}],
            "entities": [{"name": "A", "id": "{i}", "attributes": {"tags": {"type": "stringSet", "optional": true}}},
                         {"name": "B", "id": "{i}"}],
            "samples": {"A": [{"i": "1", "v": null}, {"i": "1"}, {}, {"i": "2", "v": 5}], "B": [{"i": "1", "v": "x"}]})");
        COMPARE_TEXT(placesIn(model), " | A: A#1A#1 A#2A#2 | B: B#1B#1");
        COMPARE_TEXT(declaredIn(firstTable(model)), "L:S i:S tags:SS Type:S v:N ");
        COMPARE_TEXT(exported(model)["ModelMetadata"]["Version"].bytes(), "3.0");
        for (const char* part : {"no local indexes", "no multi-attribute keys", "1 sample of A",
                                 "1 item of App", "several for v"})
            VERIFY_CONTAINS(join(exportWorkbench(model).warnings, "\n"), part);
        QCOMPARE(ItemStore(reopened(exportWorkbench(model).text)).itemCount(), 3U);
    }

    void namesThePathOfAFault() {
        const auto faultWith = [](const std::string& from, const std::string& to) {
            return errorOf([&] { reopened(replaced(shop, from, to)); });
        };
        VERIFY_CONTAINS(faultWith("\"DataModel\"", "\"Other\""), "$.DataModel: this field is missing");
        VERIFY_CONTAINS(faultWith("\"PartitionKey\"", "\"Other\""),
                        "$.DataModel[0].KeyAttributes.PartitionKey: this field is missing");
        VERIFY_CONTAINS(faultWith("\"S\"", "\"Text\""), R"(AttributeType: expected "S", "N" or "B")");
        VERIFY_CONTAINS(faultWith("}}}, {}]", "}}}, 3]"), "$.DataModel[0].TableData[1]: expected");
    }
};

KEYLOOM_TEST(WorkbenchTest)
#include "workbench_test.moc"
