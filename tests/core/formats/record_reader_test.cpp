#include "core/dynamo/json.h"
#include "core/formats/records/record_reader.h"
#include "core/formats/records/record_writer.h"
#include "core/keys/chart.h"
#include "core/support/error.h"
#include "core/support/text.h"
#include "tests/support/testing.h"

#include <QStringEncoder>
#include <QTemporaryDir>

#include <random>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::vector<Attribute>& attributes() {
    static const Chart chart =
        flatten(modelOf(R"("entities": [{"name": "Sale", "id": "{saleId}", "attributes": {
        "saleId": "string", "day": "date", "price": "number", "paid": "boolean",
        "at": {"type": "timestamp", "optional": true}, "extra": {"type": "any", "optional": true}}}])"));
    return chart.entries[0].attributes;
}

/// A line for each record, then one for each bad row.
std::string textOf(const ReadRecords& read) {
    std::string text;
    writeRecords(read.records, {}, RecordFormat::JsonLines, [&](std::string_view piece) { text += piece; });
    for (const BadRow& row : read.badRows)
        text += row.text() + '\n';
    return text;
}

ReadRecords readFile(std::string_view bytes, const ReadOptions& options = {}) {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("records").toStdString();
    writeFile(path, bytes);
    return readRecords(RecordSource::file(path), attributes(), options);
}

std::string read(std::string_view bytes, const ReadOptions& options = {}) {
    return textOf(readFile(bytes, options));
}

ReadRecords paste(const std::string& text, const ReadOptions& options = {}) {
    return readRecords(RecordSource::pasted(text), attributes(), options);
}

std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    while (times-- > 0)
        all += text;
    return all;
}

const std::string header = "saleId,day,price,paid\n";
const std::string cleanCsv = header + "007,2026-03-04,1234.5,true\nZoë,2026-03-25,-2,false\n";
const std::string cleanRecords = R"({"saleId":"007","day":"2026-03-04","price":1234.5,"paid":true})"
                                 "\n"
                                 R"({"saleId":"Zoë","day":"2026-03-25","price":-2,"paid":false})"
                                 "\n";

} // namespace

class RecordReaderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsNumbersAsWritten() {
        const std::string line =
            R"({"a":12345678901234567890123456789012345678,"b":[0.10,{"c":-1E+400}],"d":"\"é\n"})"
            "\n";
        COMPARE_TEXT(read(line), line);
    }

    void listsBadLines() {
        const std::string text = read("{\"a\":1}\r\n\n{\"a\":1,\"a\":2}\n{\"a\":01}\n[1]\n{\"a\":\"\xff\"}\n{"
                                      "\"a\":2}{}\n{\"b\":{\"c\":1,\"c\":1}}\n{\"a\":" +
                                      repeated("[", 300) + repeated("]", 300) + "}\n{\"a\":3}\n{\"a\":");
        QVERIFY(text.starts_with("{\"a\":1}\n{\"a\":3}\nline 3: $.a: this field is given twice"));
        for (const char* part :
             {"line 4: column", "line 5: this is a list", "line 6: this is not UTF-8", "line 7: column",
              "line 8: $.b.c", "limit of 256 levels", "line 11: column 6: the JSON stops"})
            QVERIFY2(text.find(part) != std::string::npos, text.c_str());
    }

    void agreesWithTheModelParserOnDamagedLines() {
        const std::string alphabet = R"({}[]":, 0.e-x\t)";
        std::mt19937 random(1);
        for (const std::string line : {R"({"a":"x","b" : [1,-2.5,{"c":null,"d":[]}],"e":true,"f":{}})",
                                       R"({"a\n":"\u00e9","b":["x","\\"],"c":10})"}) {
            std::string lines;
            std::string expected;
            for (int round = 0; round < 10000; ++round) {
                std::string damaged = line;
                for (std::size_t edits = 1 + random() % 2; edits > 0; --edits)
                    damaged.replace(1 + random() % (damaged.size() - 1), random() % 2, random() % 2,
                                    alphabet[random() % alphabet.size()]);
                lines += damaged + '\n';
                errorOf([&] { expected += toJson(parseJson(damaged)) + '\n'; });
            }
            ReadRecords result = paste(lines, {.format = RecordFormat::JsonLines});
            QCOMPARE(result.records.size() + result.badRows.size(), 10000U);
            result.badRows.clear();
            const auto withoutMinusZero = [](const std::string& text) {
                return QString::fromStdString(text).replace("-0", "0").split(u'\n');
            };
            QCOMPARE(withoutMinusZero(textOf(result)), withoutMinusZero(expected));
        }
    }

    void readsArraysAndIndentedObjects() {
        const std::string records = "{\"a\":\"],\\\"\"}\n{\"a\":[2]}\n";
        COMPARE_TEXT(read(" [ {\"a\": \"],\\\"\"},\n {\"a\": [2]} ]\n"), records);
        COMPARE_TEXT(read("{\n  \"a\": \"],\\\"\"\n}\n{\n  \"a\": [2]\n}"), records);
        COMPARE_TEXT(read("[]"), "");
        VERIFY_CONTAINS(read("[{},\n7]"), "line 2, record 2: this is a number");
        VERIFY_CONTAINS(errorOf([] { read("[{},\n{\"a\""); }), "line 2: the JSON stops before its end");
        VERIFY_CONTAINS(errorOf([] { read("[{} {}]"); }), "a comma is missing");
        VERIFY_CONTAINS(errorOf([] { read("[{}] {}"); }), "more text after the array");
    }

    void keepsOrderAndLinesAcrossChunks() {
        constexpr std::size_t count = 30000;
        std::string lines;
        std::string array = "[";
        std::string csv = "saleId,note\r\n";
        for (std::size_t row = 0; row < count; ++row) {
            const std::string record =
                R"({"saleId":")" + std::to_string(row) + R"(","note":"two\nlines, \"q\""})";
            lines += record + '\n';
            array += record + ",\n";
            csv += std::to_string(row) + ",\"two\nlines, \"\"q\"\"\"\r\n";
        }
        QVERIFY(read(lines + '7').starts_with(lines + "line 30001: "));
        QVERIFY(read(array + "7]").starts_with(lines + "line 30001, record 30001: "));
        QVERIFY(read(csv + "1,2,3").starts_with(lines + "line 60002: this row has 3 cells"));
    }

    void refusesAnEndlessRecord() {
        VERIFY_CONTAINS(errorOf([] { read("{\"a\":\"" + std::string(9 << 20, 'x')); }),
                        "line 1: this record is longer than the limit");
    }

    void readsCsvAsPeopleSaveIt_data() {
        QTest::addColumn<QByteArray>("bytes");
        const auto add = [](const char* name, const std::string& bytes) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes);
        };
        add("clean", cleanCsv);
        add("byte order mark", "\xEF\xBB\xBF" + cleanCsv);
        QStringEncoder encoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom);
        add("UTF-16", QByteArray(encoder(QString::fromStdString(cleanCsv))).toStdString());
        add("German",
            "Sale ID;DAY;Price;paid\r\n007;04.03.2026;1.234,50;TRUE\r\nZoë;25.03.2026;-2;FALSE\r\n");
        add("American", header + "007,3/4/2026,\"1,234.50\",Yes\nZoë,3/25/2026 12:00 AM,−2,no");
        add("tabs", "sale_id\tday\tprice\tpaid\t\r007\t2026/03/04\t1234.5\t1\t\rZoë\t20260325\t-2\t0\t\r");
        add("title", "Sales; by day,,,\nDay,Monday\n\n" + header + ",,,\n007, 4 Mar 2026 ,1234.5,true\n\n" +
                         header + "Zoë,\"March 25th, 2026\",-2,false\n");
        add("accounts", header + "007,2026-03-04,1234.50,true\nZoë,2026-03-25,(2.00),false");
        add("sep", "sep=^\nsaleId^day^price^paid\n007^2026-03-04^1 234,5^true\nZoë^2026-03-25^-2^false\n");
    }

    void readsCsvAsPeopleSaveIt() {
        QFETCH(const QByteArray, bytes);
        COMPARE_TEXT(read(bytes.toStdString()), cleanRecords);
    }

    void asksAboutWhatIsAmbiguous() {
        VERIFY_CONTAINS(read("day\n03/04/2026"),
                        R"(line 2: day is "03/04/2026", which could be 2026-04-03 or 2026-03-04)");
        COMPARE_TEXT(read("day\n03/04/2026", {.dateOrder = DateOrder::MonthFirst}),
                     "{\"day\":\"2026-03-04\"}\n");
        VERIFY_CONTAINS(read("day\n25/03/2026\n03/25/2026\n03/04/2026"), "line 4: day is");
        VERIFY_CONTAINS(read("price\n\"1,234\""),
                        R"(line 2: price is "1,234", which could be 1234 or 1.234)");
        VERIFY_CONTAINS(read("saleId;price\na;1.234"), "which could be 1.234 or 1234");
        VERIFY_CONTAINS(read("saleId,price\na,1.234"), ":1.234}");
        VERIFY_CONTAINS(read("price\n\"1,234\"", {.decimalMark = DecimalMark::Comma}), ":1.234}");
        VERIFY_CONTAINS(read("saleId\nZo\xEB\n"), "line 2: this is not UTF-8");
        COMPARE_TEXT(read("saleId\nZo\xEB\n", {.encoding = "latin1"}), "{\"saleId\":\"Zoë\"}\n");
        VERIFY_CONTAINS(errorOf([] { read("saleId\n", {.encoding = "klingon"}); }), "not a known encoding");
    }

    void settlesDatesByTheWholeFile() {
        const ReadRecords result = readFile(
            "day,note\n" + repeated("03/04/2026," + std::string(200, 'x') + '\n', 3000) + "25/04/2026,x\n");
        QVERIFY(result.badRows.empty());
        COMPARE_TEXT(result.records[0]["day"].bytes(), "2026-04-03");
    }

    void readsTimesOfDay() {
        COMPARE_TEXT(read("at\n25/03/2026 9:15 PM\n2026/03/04 09:15:30.5 +01:00\n2026-03-04T09:15:00Z"),
                     "{\"at\":\"2026-03-25T21:15:00.000Z\"}\n{\"at\":\"2026-03-04T08:15:30.500Z\"}\n{\"at\":"
                     "\"2026-03-04T09:15:00Z\"}\n");
    }

    void listsBadRows() {
        const std::string text =
            read(header + "a,2026-03-04\nb,2026-03-04,1,true,more\n\"c,2026-03-04,1,true\n");
        for (const char* part :
             {"line 2: this row has 2 cells", "line 3: this row has 5 cells", "line 4: a quote"})
            QVERIFY2(text.find(part) != std::string::npos, text.c_str());
        VERIFY_CONTAINS(read("saleId,note\n\"a,x\n\"b\",y\nc,z"), "\"z\"}\nline 2: a quote");
        VERIFY_CONTAINS(errorOf([] { read("day,Price,price \n", {.mapping = {"price"}}); }),
                        "columns 1 and 3 both hold price");
        COMPARE_TEXT(join(readFile("Sales\n,day\n1,2026-03-04").layout.notes, " "),
                     "Line 1 is above the header, and is not read as a record. Column 1 has no heading, and "
                     "is left out.");
    }

    void pastesWithOrWithoutAHeader() {
        const std::string rows = "007\t2026-03-04\t1234.5\tTRUE\nZoë\t2026-03-25\t-2\tFALSE\n";
        COMPARE_TEXT(textOf(paste(rows)), cleanRecords);
        COMPARE_TEXT(textOf(paste("Sale ID\tDay\tPrice\tPaid\n" + rows)), cleanRecords);
        COMPARE_TEXT(textOf(paste(cleanCsv)), cleanRecords);
        COMPARE_TEXT(textOf(paste("Berg, Ann\n")), "{\"saleId\":\"Berg, Ann\"}\n");
        COMPARE_TEXT(textOf(paste("\"So\" she said\n5\" nail\n")), R"({"saleId":"\"So\" she said"})"
                                                                   "\n"
                                                                   R"({"saleId":"5\" nail"})"
                                                                   "\n");
    }

    void previewsAndMapsColumns() {
        const ReadRecords preview = previewRecords(RecordSource::pasted(cleanCsv), attributes(), {}, 1);
        QCOMPARE(preview.records.size(), 1U);
        COMPARE_TEXT(preview.layout.columns[2].attribute, "price");
        COMPARE_TEXT(
            join(previewRecords(RecordSource::pasted("day,price,day\n,1,2"), attributes()).layout.notes, ""),
            "Column 3 repeats another, and is left out.");
        COMPARE_TEXT(read("Ref,Cost,Junk\na,\"2,5\",x", {.mapping = {"saleId", "price", ""}}),
                     "{\"saleId\":\"a\",\"price\":2.5}\n");
        COMPARE_TEXT(read(R"({"a":1,"b":2,"c":3})", {.mapping = {"b", "a", ""}}), "{\"b\":1,\"a\":2}\n");
    }

    void importsWhatItExports() {
        const ReadRecords original = paste(
            cleanRecords + R"({"saleId":"=1+1 ","day":"2026-01-01","price":1.234,"paid":true,"extra":"12"}
            {"saleId":"'@a\n\"b","day":"2026-01-01","price":0,"paid":true,"extra":{"k":[1,null]},"other":"-x"})");
        QCOMPARE(original.records.size(), 4U);
        const QTemporaryDir folder;
        for (const char* name : {"a.csv", "a.json", "a.jsonl"}) {
            const std::string path = folder.filePath(name).toStdString();
            exportRecords(original.records, attributes(), path);
            COMPARE_TEXT(textOf(readRecords(RecordSource::file(path), attributes())), textOf(original));
        }
        VERIFY_CONTAINS(readTextFile(folder.filePath("a.csv").toStdString()), "\"'=1+1 \"");
    }

    void stopsWhenCancelled() {
        Task task;
        task.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, readRecords(RecordSource::pasted(cleanRecords), {}, {}, task));
    }
};

KEYLOOM_TEST(RecordReaderTest)
#include "record_reader_test.moc"
