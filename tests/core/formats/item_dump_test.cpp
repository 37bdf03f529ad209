#include "core/dynamo/json.h"
#include "core/dynamo/typed_json.h"
#include "core/formats/dumps/item_dump.h"
#include "core/formats/model_file.h"
#include "core/formats/table_json.h"
#include "tests/core/formats/importing.h"
#include "tests/support/dice.h"
#include "tests/support/test_server.h"

#include <QtEndian>
#include <fmt/core.h>

#include <array>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string a = R"({"PK":{"S":"a"},"SK":{"N":"1"},"Items":{"L":[{"S":"]}\",{"}]}})";
const std::string b =
    R"({"PK":{"S":"é"},"SK":{"N":"0.12345678901234567890123456789012345678"},"Item":{"M":{}}})";

/// One gzip member around the stream that Qt compresses.
std::string gzipped(const std::string& text) {
    const QByteArray packed = qCompress(QByteArray::fromStdString(text));
    quint32 sum = ~0U;
    for (const char byte : text) {
        sum ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit)
            sum = (sum >> 1U) ^ ((sum & 1U) * 0xEDB8'8320U);
    }
    const std::array trailer{qToLittleEndian(~sum), qToLittleEndian(static_cast<quint32>(text.size()))};
    return std::string("\x1f\x8b\x08\0\0\0\0\0\0\x03", 10) +
           (text.empty() ? std::string("\x03\0", 2) : packed.mid(6, packed.size() - 10).toStdString()) +
           std::string(reinterpret_cast<const char*>(trailer.data()), sizeof trailer);
}

std::string itemsOf(const Table& table) {
    std::string text;
    for (std::size_t row = 0; row < table.items.size(); ++row)
        text += toJson(table.items[row].toValue());
    return text;
}

/// Each @A and @B becomes that item.
std::string withItems(const std::string& shape) {
    return QString::fromStdString(shape)
        .replace("@A", QString::fromStdString(a))
        .replace("@B", QString::fromStdString(b))
        .toStdString();
}

/// Scan output, from items in plain JSON.
std::string page(const std::string& items, const std::string& lastKey = "{}") {
    Value typed = Value::list();
    const Value plain = parseJson('[' + items + ']');
    for (const ValueView item : plain.elements())
        typed.add(toTypedItem(item));
    return toJson(Value::map({{"Items", typed}, {"LastEvaluatedKey", toTypedItem(parseJson(lastKey))}}));
}

std::string keysGuessed(const std::string& items, const std::string& lastKey = "{}") {
    return outlineOf(opened(page(items, lastKey)).model).substr(5);
}

} // namespace

class ItemDumpTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void readsEveryShapeAlike() {
        for (
            const char* shape :
            {R"({"Count": 2, "Items": [@A, @B], "ConsumedCapacity": null})",
             R"({"Items": [], "LastEvaluatedKey": {"SK": {"N": "1"}, "PK": {"S": "a"}}} {"Items":[@A]}{"Items":[@B],"Count":1})",
             R"([{"Items": [@A], "NextToken": "x"}, {"Items": [@B]}])", "{\"Item\":@A}\r\n\r\n{\"Item\":@B}",
             "{\n\"Item\":@A}{\"Item\":\n@B}", "[@A,@B]", "@A\n@B\n",
             R"({"file": [{"PutRequest": {"Item": @A}}, {"PutRequest": {"Item": @B}}]})",
             R"([{"RequestItems": {"file": [{"PutRequest": {"Item": @A}}]}}, {"RequestItems": {"file": [{"PutRequest": {"Item": @B}}]}}])",
             R"({"TransactItems": [{"Put": {"TableName": "file", "Item": @A}}, {"Put": {"TableName": "file", "Item": @B}}]})",
             "Items:\n- @A\n- @B\nCount: 2"}) {
            const std::string text = withItems(shape);
            const QString wide = u'\uFEFF' + QString::fromStdString(text);
            for (const std::string& bytes :
                 {text, "\xEF\xBB\xBF" + text,
                  std::string(reinterpret_cast<const char*>(wide.utf16()), wide.size() * 2),
                  gzipped(text.substr(0, 9)) + gzipped("") + gzipped(text.substr(9))}) {
                const OpenedFile file = opened(bytes);
                COMPARE_TEXT(outlineOf(file.model) + itemsOf(file.model.tables[0]), "file PK/SK:N" + a + b);
                QVERIFY2(file.warnings.size() == 1 && !file.native, shape);
            }
        }
        COMPARE_TEXT(itemsOf(opened(R"({"pk": "a", "Items": [{"n": 1.50}]})").model.tables[0]),
                     R"({"pk":{"S":"a"},"Items":{"L":[{"M":{"n":{"N":"1.50"}}}]}})");
        COMPARE_TEXT(outlineOf(opened(R"({"Key": {"S": "a"}})").model), "file Key");
    }

    void keepsEveryItemAcrossChunks() {
        Dice dice(7);
        std::string pages = R"({"Items": [)";
        std::string expected;
        for (int number = 0; number < 9000; ++number) {
            const std::string item = fmt::format(R"({{"id":{{"N":"{}"}},"t":{{"S":"{}\\"}}}})", number,
                                                 std::string(dice.below(200), '['));
            expected += item;
            pages += number == 0 ? "" : dice.oneIn(3) ? R"(], "Count" : 12345 } { "Items" : [)" : ",\n";
            pages += item;
        }
        pages += "]}";
        QVERIFY(itemsOf(opened(pages).model.tables[0]) == expected);
        QVERIFY(itemsOf(opened(gzipped(pages)).model.tables[0]) == expected);
    }

    void guessesKeys() {
        COMPARE_TEXT(keysGuessed(R"({"id": 1, "sortKey": "a", "partition_key": "b"})"),
                     "partition_key/sortKey");
        COMPARE_TEXT(keysGuessed(R"({"pk": 1, "at": 1}, {"pk": 1, "at": 2})"), "pk:N/at:N");
        COMPARE_TEXT(keysGuessed(R"({"kind": "a", "Id": 1}, {"kind": "a", "Id": 2}, {"kind": "b", "Id": 3})"),
                     "Id:N");
        COMPARE_TEXT(
            keysGuessed(R"({"n": 5, "song": "x", "artist": "b"}, {"n": 1, "song": "y", "artist": "b"},
                                    {"n": 2, "song": "z", "artist": "b"}, {"n": 2, "song": "w", "artist": "a"})"),
            "artist/song");
        COMPARE_TEXT(
            keysGuessed(
                R"({"price": 1, "createdAt": "1", "userId": "a"}, {"price": 2, "createdAt": "1", "userId": "b"},
                                    {"price": 3, "createdAt": "2", "userId": "a"})"),
            "userId/createdAt");
        COMPARE_TEXT(keysGuessed(R"({"id": 1, "y": 1, "x": "a"}, {"id": 2, "y": 2, "x": "a"})",
                                 R"({"y": 2, "x": "a"})"),
                     "x/y:N");
    }

    void guessesIndexes() {
        COMPARE_TEXT(keysGuessed(R"({"id": "a", "GSI1PK": "b"})", R"({"GSI1PK": "b", "id": "a"})"),
                     "id; GSI1 GSI1PK");
        COMPARE_TEXT(
            keysGuessed(
                R"({"PK": "a", "SK": "b", "GSI1-PK": "c", "GSI1-SK": 1, "gs2pk": "d", "PK3": "e", "SK3": "f",
                                     "LSI1SK": "g", "task": "h", "apk": "i", "GSI9PK": true})"),
            "PK/SK; GSI1 GSI1-PK/GSI1-SK:N; gs2 gs2pk; GSI3 PK3/SK3; local LSI1 PK/LSI1SK");
        const std::string items =
            R"({"PK": "b", "SK": "x", "day": 1, "state": "on"}, {"PK": "a", "SK": "x", "day": 2, "state": "on"})";
        COMPARE_TEXT(keysGuessed(items, R"({"PK": "a", "day": 2, "SK": "x", "state": "on"})"),
                     "PK/SK; state-day-index state/day:N");
    }

    void losesNothingInSilence() {
        const OpenedFile file =
            opened(withItems(R"({"Items": [@A, @A, @B, {"PK": {"S": "a"}, "SK": {"N": "1"}},
            {"other": {"N": 1}}], "Extra": 1, "NextToken": "x"})"));
        QCOMPARE(file.model.tables[0].items.size(), 4U);
        for (const char* part : {"more items follow", "beside the items: Extra", "1 exact repeat",
                                 "1 item without the table's key", "1 item with the key of another",
                                 R"(line 2, record 5, other: {"N":1})", "guessed the partition key PK"})
            VERIFY_CONTAINS(warningsOf(file), part);
        const OpenedFile batch = opened(withItems(R"({"One": [{"PutRequest": {"Item": @A}}], "Items": [
            {"DeleteRequest": {"Key": {"n": {"N": "2"}}}}, {"PutRequest": {"Item": {"id": {"S": "a"}, "n": {"N": "1"}}}}]})"));
        COMPARE_TEXT(outlineOf(batch.model), "One PK/SK:N\nItems n:N");
        VERIFY_CONTAINS(warningsOf(batch), "Left out: 1 deletion");
        VERIFY_CONTAINS(warningsOf(opened(page(R"({"a": [1]}, {"b": 1})"))),
                        "no attribute of the items can be a key");
        VERIFY_CONTAINS(warningsOf(opened(page(""))), "there are no items");
    }

    void readsAnExportFromAnyOfItsPlaces() {
        const Inbox inbox;
        const std::string folder = "AWSDynamoDB/017-ab/";
        inbox.write(folder + "data/x.json.gz", gzipped(withItems("{\"Item\":@A}\n")));
        inbox.write(folder + "data/y.json.gz", gzipped(""));
        inbox.write(folder + "data/z.json", withItems("{\"Item\":@B}\n"));
        inbox.write(
            folder + "manifest-summary.json",
            R"({"tableArn": "arn:aws:dynamodb:r:1:table/Shop", "itemCount": 3, "manifestFilesS3Key": "m"})");
        const std::string list =
            R"({"dataFileS3Key": "p/data/x.json.gz"} {"dataFileS3Key": "y.json.gz"} {"dataFileS3Key": "z.json.gz"})";
        inbox.write(folder + "manifest-files.json", list);
        for (const std::string& place :
             {std::string(), folder, folder + "manifest-summary.json", folder + "manifest-files.json"}) {
            const OpenedFile file = openFile(inbox.path(place));
            COMPARE_TEXT(outlineOf(file.model) + itemsOf(file.model.tables[0]), "Shop PK/SK:N" + a + b);
            VERIFY_CONTAINS(warningsOf(file), "counts 3 items, but the data files hold 2");
        }
        QCOMPARE(openFile(inbox.path(folder + "data/")).model.tables[0].items.size(), 2U);
        inbox.write("outside.json", a);
        inbox.write(folder + "manifest-files.json", R"({"dataFileS3Key": "../../outside.json"})");
        VERIFY_CONTAINS(errorOf([&] { openFile(inbox.path()); }),
                        "line 1: the data file outside.json is missing");
    }

    void takesTheKeysOfAnIncrementalExport() {
        const OpenedFile file = opened(
            R"({"Metadata": {}, "Keys": {"k": {"S": "a"}}, "NewImage": {"id": {"S": "1"}, "k": {"S": "a"}}}
            {"Metadata": {}, "Keys": {"k": {"S": "b"}}, "OldImage": {"k": {"S": "b"}}})");
        COMPARE_TEXT(outlineOf(file.model), "file k");
        QCOMPARE(file.model.tables[0].items.size(), 1U);
    }

    void takesTheTableFromADefinitionBesideTheData() {
        const Inbox inbox;
        inbox.write("data/0001.json", withItems(R"({"Items": [@A, @B]})"));
        inbox.write("schema.json", toJson(createTableRequest({.name = "Known"})));
        const OpenedFile file = openFile(inbox.path());
        COMPARE_TEXT(outlineOf(file.model) + itemsOf(file.model.tables[0]), "Known PK" + a + b);
    }

    void namesThePlaceOfAFault() {
        const std::string packed = gzipped(withItems("@A\n@B\n"));
        for (const auto& [bytes, message] : std::vector<std::pair<std::string, std::string>>{
                 {withItems("{\"Item\":@A}\n{\"Item\":{\n@B\n"), "file.txt: line 2: "},
                 {withItems("{\"Items\": [@A,\n@B"), "line 2: the JSON stops before its end"},
                 {withItems("{\"Items\": [@A]}\n{\"Items\": [@A @B]}"),
                  "line 2: not valid JSON: expected a comma"},
                 {withItems("{\"Items\": [@A]}\n\nDone."), "line 3: not valid JSON: expected another page"},
                 {packed.substr(0, packed.size() - 3), "file.txt: the gzip data stops before its end"},
                 {packed + "more", "the gzip data is damaged"},
                 {gzipped("$ion_1_0 {Item:{}}"), "in Amazon Ion"},
                 {R"([{"a": 1}])", "open their model first"}})
            VERIFY_CONTAINS(refusalOf(bytes), message);
    }

    void refusesGzipThatGrowsBeyondReason() {
        std::string packed = gzipped(withItems("@A\n@B\n"));
        const std::string blank = gzipped(std::string(1 << 20, ' ') + '\n');
        for (int copy = 0; copy < 1000; ++copy)
            packed += blank;
        VERIFY_CONTAINS(refusalOf(packed), "limit of 200 times its size");
    }

    void stopsWhenCancelled() {
        const Inbox inbox;
        Task task;
        task.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, readItemDump(inbox.write("a.json", a), task));
    }

    void addsItemsToTheTableThatTheyFit() {
        const Inbox inbox;
        const std::string dump = inbox.write("dump.json", withItems("[@A,@B]"));
        const auto import = [&](const std::string& tables, std::vector<std::string> more = {}) {
            more.insert(more.begin(), {"import", "-", "--items", dump});
            return runCli(more, R"({"keyloom": 1, "tables": [{"name": "Ids", "partitionKey": "id"}, )" +
                                    tables + "]}");
        };
        const std::string keys = R"("partitionKey": "PK", "sortKey": {"name": "SK", "type": "N"}})";
        const std::string twins = R"({"name": "One", )" + keys + R"(, {"name": "Two", )" + keys;
        VERIFY_CONTAINS(import(R"({"name": "Short", "partitionKey": "PK"}, {"name": "One", )" + keys).errors,
                        "added 2 items to One");
        VERIFY_CONTAINS(import(twins).errors, "the key of One and Two alike. Name one with --table.");
        VERIFY_CONTAINS(import(twins, {"--table", "Two", "--items", dump}).errors, "added 0 items to Two");
        VERIFY_CONTAINS(import(twins, {"--table", "Ids"}).errors,
                        "no item has the key of Ids (id as a string)");
        QCOMPARE(import(twins, {"--table", "Two", "-o", dump}).status, 2);
    }

    void savesManyItemsBesideTheModel() {
        const Inbox inbox;
        Model model;
        RecordSetBuilder items;
        for (int number = 0; number < 100; ++number)
            items.add(
                toTypedItem(Value::map({{"PK", Value::string(std::string(mostInlineItemBytes / 100, 'x'))},
                                        {"SK", Value::integer(number)}})));
        model.tables.push_back({.name = "Large", .items = items.finish()});
        saveModel(model, inbox.path("a.keyloom.json"));
        VERIFY_CONTAINS(readTextFile(inbox.path("a.keyloom.json")),
                        R"("items": "a.samples/Large.items.jsonl")");
        QVERIFY(openFile(inbox.path("a.keyloom.json")).model == model);
        model.tables[1].items = {};
        saveModel(model, inbox.path("a.keyloom.json"));
        QVERIFY(!QFileInfo::exists(QString::fromStdString(inbox.path("a.samples"))));
    }

    void recoversARealTableFromItsScan() {
        if (const std::string why = TestServer::whyAbsent(TestServer::Kind::Moto); !why.empty())
            QSKIP(why.c_str());
        TestServer server(TestServer::Kind::Moto);
        const Table table{.name = "file",
                          .partitionKey = {.name = "station"},
                          .sortKey = KeyAttribute{.name = "n", .type = Type::Number}};
        server.call("CreateTable", createTableRequest(table));
        Value request = Value::map({{"TableName", ValueView::string("file")}});
        for (int number = 0; number < 12; ++number)
            server.call("PutItem",
                        Value(request).add("Item", toTypedItem(parseJson(fmt::format(
                                                       R"({{"id": "{}", "n": {}, "station": "s{}"}})", number,
                                                       number % 4, number / 4)))));
        std::string pages;
        for (request.add("Limit", Value::integer(5)); pages.empty() || request["ExclusiveStartKey"];) {
            const Value response = server.call("Scan", request);
            pages += toPrettyJson(response) + '\n';
            request.set("ExclusiveStartKey", response["LastEvaluatedKey"]);
        }
        const OpenedFile file = opened(pages);
        COMPARE_TEXT(outlineOf(file.model), "file station/n:N");
        QCOMPARE(file.model.tables[0].items.size(), 12U);
        QCOMPARE(file.warnings.size(), 1U);
    }
};

KEYLOOM_TEST(ItemDumpTest)
#include "item_dump_test.moc"
