#include "tests/gui/driver.h"

#include "core/design/designer.h"

#include <QLabel>
#include <QPushButton>
#include <QTextBrowser>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

std::string briefPath(const std::string& name) {
    return sourcePath("tests/data/briefs/" + name + ".keyloom.json");
}

std::string detailsIn(Driver& driver) {
    return driver.find<QTextBrowser>("Details").toPlainText().toStdString();
}

} // namespace

class DesignDialogTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void showsAlternativesAndAppliesOneAsOneStep() {
        Driver driver;
        driver.open(briefPath("online-shop"));
        const Model brief = driver.model();
        driver.press("Ctrl+Shift+K");
        const std::vector<gui::ListRow> rows = driver.find<gui::RowList>("Designs").rows();
        QCOMPARE(rows.size(), 3U);
        QVERIFY(rows[0].title == "Fewest indexes" && rows[0].note.startsWith("2 global indexes, $"));
        VERIFY_CONTAINS(detailsIn(driver), "Order#{orderId} / OrderItem#{productId}");
        driver.choose("Pages", "Reasons");
        VERIFY_CONTAINS(detailsIn(driver), "for orderDetails and itemsOfOrder");
        driver.clickRow("Designs", "Lowest bill, with compact items");
        driver.choose("Pages", "Against “Fewest indexes”");
        VERIFY_CONTAINS(detailsIn(driver), "+ o#{orderId}");
        QVERIFY(driver.model() == brief);

        driver.click("Apply");
        QVERIFY(driver.model() == designKeys(brief, {.billFirst = true}).model);
        QVERIFY(driver.notices().contains("Keys designed"));
        QCOMPARE(driver.document().history().count(), 1);
        driver.press("Ctrl+Z");
        QVERIFY(driver.model() == brief);
    }

    void followsItsOptionsByKeyboard() {
        Driver driver;
        driver.open(briefPath("book-ecommerce"));
        driver.command("design keys");
        QVERIFY(driver.find<QLabel>("Status").text().contains("needs a migration"));
        driver.press("Alt+K");
        QTRY_COMPARE(driver.find<QLabel>("Status").text(), "Table keys stay as they are.");
        driver.press("Return");
        COMPARE_TEXT(driver.document().chart().entry("OrderItem").keys[0].text(),
                     "OrderItem#{orderId}#{itemId}");
        QCOMPARE(driver.model().tables[0].indexes.size(), 2U);

        driver.press("Ctrl+Shift+K");
        VERIFY_CONTAINS(detailsIn(driver), "nothing to change");
        QVERIFY(!driver.find<QPushButton>("Apply").isEnabled());
    }

    void explainsWhatCannotBeServedInTheUsersWords() {
        Driver driver;
        driver.openModel(
            R"x("entities": [{"name": "<b>Ad", "id": "{adId}", "attributes": {"words": "string", "city": "string"}}],
            "patterns": [{"name": "<i>search", "returns": ["<b>Ad"], "where": "contains(words, {word})"},
                         {"name": "local", "returns": ["<b>Ad"], "given": ["city"]}])x");
        driver.press("Ctrl+Shift+K");
        driver.choose("Pages", "Not served (1)");
        VERIFY_CONTAINS(detailsIn(driver), "<i>search");
        VERIFY_CONTAINS(detailsIn(driver), "would read every <b>Ad");
        driver.click("Apply");
        QVERIFY(driver.notices().contains("1 of 2 reads proved"));
    }

    void cancellingLeavesTheModelAlone() {
        Driver driver;
        driver.open(briefPath("online-shop"));
        driver.window().commands().action("model.design")->trigger();
        QVERIFY(driver.shows("Progress"));
        QVERIFY(!driver.find<QPushButton>("Apply").isEnabled());
        const auto task = driver.document().jobs().running().back().task;
        driver.click("Cancel");
        QVERIFY(task->cancelled() && !driver.shows("Designs"));
        QCOMPARE(driver.document().history().count(), 0);
    }
};

KEYLOOM_TEST(DesignDialogTest)
#include "design_dialog_test.moc"
