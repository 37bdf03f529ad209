#include "core/samples/generator.h"
#include "core/support/files.h"
#include "tests/gui/dropping.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QMimeData>
#include <QPushButton>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

constexpr auto shop = R"("entities": [
    {"name": "Shop", "id": "{shopId}", "attributes": {"shopId": "string", "city": "string"}},
    {"name": "Sale", "id": "{saleId}", "attributes": {"saleId": "string", "day": "date", "total": "number"}}],
    "samples": {"Sale": [{"saleId": "s0", "day": "2026-01-01", "total": 1}]})";

QString sales(Driver& user) {
    user.clickRow("Entity tree", "Sale");
    user.press("Ctrl+4");
    return user.cells("Records");
}

void paste(Driver& user, int row, int column, const QString& text) {
    sales(user);
    user.clickCell("Records", row, column);
    QApplication::clipboard()->setText(text);
    user.press("Ctrl+V");
}

std::string exported(Driver& user, const QString& command, const QString& name) {
    user.answerWithFile(user.scratch(name));
    user.command(command);
    return readTextFile(user.scratch(name).toStdString());
}

const QString firstSale = "s0 | 2026-01-01 | 1";

} // namespace

class SampleDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void generatesInOneUndoStep() {
        Driver user;
        user.openModel(shop);
        const Model before = user.model();
        user.press("Ctrl+G");
        user.type("40\t7\n");
        QVERIFY(user.model() == generateSamples(before, 40, 7).appliedTo(before));
        QCOMPARE(user.notices(), "Generated 40 records from seed 7.");
        user.press("Ctrl+Z");
        QVERIFY(user.model() == before);
    }

    void showsTheGeneratorsNotes() {
        Driver user;
        user.openModel(R"("entities": [{"name": "Flag", "id": "{on}", "attributes": {"on": "boolean"}}])");
        const auto notes = generateSamples(user.model(), 1000, 1).notes;
        user.click("Generate samples");
        user.click("Generate");
        VERIFY_CONTAINS(user.notices().toStdString(), notes.at(0));
    }

    void importsWithAChangedMapping() {
        Driver user;
        user.openModel(shop);
        writeFile(user.scratch("a.csv").toStdString(), "Sale ID;When;Total\ns1;25.03.2026;1.234,5\n");
        user.answerWithFile(user.scratch("a.csv"));
        user.press("Ctrl+Shift+O");
        QCOMPARE(user.find<QComboBox>("Entity").currentText(), "Sale");
        QCOMPARE(user.cells("Columns"),
                 "Sale ID | s1 | saleId\nWhen | 25.03.2026 | When\nTotal | 1.234,5 | total");
        VERIFY_CONTAINS(user.find<QLabel>("Notes").text().toStdString(), "No column fills day");
        user.press("Alt+C");
        user.press("Down");
        user.press("Space");
        for (const char* key : {"Up", "Up", "Return"})
            user.press(key);
        QCOMPARE(user.cells("Preview"), "2 | s1 | 2026-03-25 | 1234.5");
        QVERIFY(!user.shows("Bad rows"));
        user.click("Import");
        QCOMPARE(sales(user), firstSale + "\ns1 | 2026-03-25 | 1234.5");
        user.press("Ctrl+Z");
        QCOMPARE(sales(user), firstSale);
    }

    void settlesDoubtsByItsOwnControls() {
        Driver user;
        user.openModel(shop);
        drop(user, "a.csv",
             "saleId,day,total\ns1,03/04/2026,2\ns2,2026-01-02,\"1,234\"\nZo\xEB,2026-01-03,3\n");
        const QString faults = user.cells("Bad rows");
        for (const char* control : {"under Dates", "under Decimal mark", "under Encoding"})
            VERIFY_CONTAINS(faults.toStdString(), control);
        QVERIFY(!faults.contains("--"));
        QVERIFY(!user.find<QPushButton>("Import").isEnabled());
        user.choose("Dates", "Month first");
        user.choose("Decimal mark", "Comma");
        user.choose("Encoding", "windows-1252");
        user.choose("Present samples", "Replace the 1");
        user.click("Import");
        QCOMPARE(sales(user), "s1 | 2026-03-04 | 2\ns2 | 2026-01-02 | 1.234\nZoë | 2026-01-03 | 3");
    }

    void listsBadRowsPastThePreviewBeforeAndAfter() {
        Driver user;
        user.openModel(shop);
        std::string text = "saleId,day,total\n";
        for (int row = 0; row < 500; ++row)
            text += "t" + std::to_string(row) + ",2026-01-01,1\n";
        drop(user, "a.csv", text + "u1,never,1\nu2\nu3,2026-01-01,1,2\nu4,2026-01-01,much\n");
        const QString faults = "502 | kept\n503 | left out\n504 | left out\n505 | kept";
        QCOMPARE(user.cells("Bad rows", 2), faults);
        user.click("Import");
        QCOMPARE(user.model().entities[1].samples.size(), 503U);
        VERIFY_CONTAINS(user.notices().toStdString(), "2 rows can't be read and are left out");
        VERIFY_CONTAINS(user.notices().toStdString(), "line 503: this row has 1 cell");
        user.click("Show all 4 bad rows");
        QCOMPARE(user.cells("Bad rows", 2), faults);
    }

    void startsAModelFromRecords() {
        Driver user;
        drop(user, "order_lines.csv", "Line ID,Unit Price,Note\n007,1.5,\n008,2,fragile\n");
        QCOMPARE(user.find<QComboBox>("Entity").currentText(), "New: OrderLine");
        VERIFY_CONTAINS(user.find<QLabel>("Summary").text().toStdString(), "identified by {lineId}");
        user.click("Import");
        QCOMPARE(user.cells("Items", 1), "OrderLine#007\nOrderLine#008");
        QCOMPARE(user.rows("Attributes"), "lineId\nunitPrice\nnote");
        user.press("Ctrl+Z");
        QVERIFY(user.model() == Model());

        user.answerWithFile(user.scratch("order_lines.csv"));
        user.press("Ctrl+Shift+O");
        user.click("Import");
        QCOMPARE(user.model().entities.at(0).samples.size(), 2U);
        user.open(user.scratch("order_lines.csv").toStdString());
        user.click("Import");
        QCOMPARE(user.window().workspaces().size(), 2U);
        QCOMPARE(user.model().entities.at(0).samples.size(), 2U);
    }

    void importsAsANewEntityBesideOthers() {
        Driver user;
        user.openModel(shop);
        drop(user, "clerks.csv", "name\nAda\n");
        user.choose("Entity", "New: Clerk");
        user.click("Import");
        QCOMPARE(sales(user), firstSale);
        COMPARE_TEXT(user.model().entities.back().id, "{name}");
    }

    void tellsDroppedRecordsFromModels() {
        Driver user;
        drop(user, "shop.json", std::string(R"({"keyloom": 1, )") + shop + '}');
        drop(user, "b.json", R"([{"saleId": "s5", "day": "2026-05-05", "total": 5}])");
        QCOMPARE(user.cells("Preview"), "1, record 1 | s5 | 2026-05-05 | 5");
        user.press("Escape");
        QCOMPARE(sales(user), firstSale);
    }

    void pastesABlockInPlaceAsAnImportReadsIt() {
        Driver user;
        user.openModel(shop);
        paste(user, 0, 1, "03/04/2026\t1.234,5\n25/04/2026\t(7)\n");
        const QString pasted = "s0 | 2026-04-03 | 1234.5\n | 2026-04-25 | -7";
        QCOMPARE(user.cells("Records"), pasted);
        paste(user, 0, 1, "05/06/2026");
        VERIFY_CONTAINS(user.notices().toStdString(), "could be 2026-06-05 or 2026-05-06");
        QCOMPARE(user.cells("Records"), pasted);
        user.press("Ctrl+Z");
        QCOMPARE(user.cells("Records"), firstSale);
        paste(user, 1, 0, QString("s\t4 Mar 2026\t1\n").repeated(2000));
        QCOMPARE(user.cells("Records").count("2026-03-04"), 2000);
    }

    void pastesOtherTextThroughTheDialog() {
        Driver user;
        user.openModel(shop);
        for (const char* text :
             {"Total\tSale ID\tDay\n2\ts1\t2026-02-02\n", "s1\t2026-02-02\t2\tspare\n",
              "{\"saleId\":\"s1\",\"day\":\"2026-02-02\",\"total\":2}\n{\n", "s1\t02/03/2026\t2\n"}) {
            paste(user, 1, 0, text);
            QVERIFY2(user.shows("Preview"), text);
            if (!user.find("Import").isEnabled())
                user.choose("Dates", "Month first");
            user.click("Import");
            QVERIFY2(sales(user).startsWith(firstSale + "\ns1 | 2026-02-0"), text);
            user.press("Ctrl+Z");
        }
    }

    void exportsRecordsItemsAndTheChart() {
        Driver user;
        user.openModel(shop);
        sales(user);
        const std::string record = R"({"saleId":"s0","day":"2026-01-01","total":1})";
        COMPARE_TEXT(exported(user, "Records: Export as CSV", "a.csv"),
                     "saleId,day,total\ns0,2026-01-01,1\n");
        COMPARE_TEXT(exported(user, "Records: Export as JSON…", "a.json"), "[\n" + record + "\n]\n");
        COMPARE_TEXT(exported(user, "Records: Export as JSON Lines", "a.jsonl"), record + '\n');
        VERIFY_CONTAINS(user.notices().toStdString(), "Exported 1 Sale record to");
        VERIFY_CONTAINS(exported(user, "Items: Export as JSON Lines", "b.jsonl"), R"({"PK":"Sale#s0",)");
        VERIFY_CONTAINS(exported(user, "Items: Export as DynamoDB", "b.json"),
                        R"({"Item":{"PK":{"S":"Sale#s0"},)");
        VERIFY_CONTAINS(exported(user, "Chart: Export as Markdown", "c.md"), "| Sale | Sale#{saleId} |");
        VERIFY_CONTAINS(exported(user, "Chart: Export as CSV", "c.csv"), "Sale,Sale#{saleId},");
    }
};

KEYLOOM_TEST(SampleDataTest)
#include "sample_data_test.moc"
