#include "tests/gui/driver.h"

#include <QLabel>
#include <QPushButton>
#include <QTextBrowser>

using namespace keyloom;
using namespace keyloom::testing;

class StrategyDialogTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void previewsThenAppliesAsOneStep() {
        Driver driver;
        driver.open(sourcePath("resources/examples/support-desk.keyloom.json"));
        const Model before = driver.model();
        driver.press("Ctrl+T");
        driver.clickRow("Strategies", "Write sharding");
        driver.fill("Shards", "1");
        QVERIFY(driver.find<QLabel>("Why it can't apply").text().contains("from 2 to 1000"));
        QVERIFY(!driver.find<QPushButton>("Apply").isEnabled());
        driver.type("2");
        QVERIFY(driver.find<QTextBrowser>("Preview").toPlainText().contains("{ticketId|shard:12}"));
        QVERIFY(driver.model() == before);
        driver.press("Return");
        COMPARE_TEXT(driver.document().chart().entry("Ticket").keys[2].text(),
                     "Status#{orgId}#{status}#{ticketId|shard:12}");
        QVERIFY(driver.document().subject() == Subject::ofEntity("Ticket", "GSI1PK"));
        QCOMPARE(driver.document().history().count(), 1);
        driver.press("Ctrl+Z");
        QVERIFY(driver.model() == before);
    }

    void worksByKeyboardFromThePalette() {
        Driver driver;
        driver.open(sourcePath("resources/examples/support-desk.keyloom.json"));
        driver.command("parent counter");
        for (const char* key : {"Down", "Down", "Up", "Up"})
            driver.press(key);
        driver.press("Tab");
        driver.press("Down");
        driver.press("Tab");
        driver.type("tickets\n");
        COMPARE_TEXT(driver.model().links[1].counter, "tickets");
        COMPARE_TEXT(driver.model().entities[1].samples[0]["tickets"].text(), "2");
    }
};

KEYLOOM_TEST(StrategyDialogTest)
#include "strategy_dialog_test.moc"
