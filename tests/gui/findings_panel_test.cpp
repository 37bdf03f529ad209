#include "app/gui/findings/findings_panel.h"
#include "app/gui/items/items_view.h"
#include "app/gui/items/samples_panel.h"
#include "tests/gui/driver.h"

#include <QAbstractItemModelTester>
#include <QLabel>
#include <QPushButton>
#include <QTextEdit>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

constexpr std::string_view openPrefix = R"x(
    "entities": [{"name": "Order", "keys": {"PK": "Shop#{shopId}", "SK": "User#{userId}#Order#{orderId}"}},
                 {"name": "Visit", "keys": {"PK": "Site#{siteId}", "SK": "{campaign}"},
                  "attributes": {"campaign": {"optional": true}}}],
    "patterns": [{"name": "ordersOfUser", "returns": ["Order"], "given": ["shopId", "userId"],
                  "keyCondition": "PK = 'Shop#{shopId}' AND begins_with(SK, 'User#{userId}')"}])x";

QString summary(const Driver& user) {
    return user.workspace().findings().summary();
}

} // namespace

class FindingsPanelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void leadsFromAFindingToItsCause() {
        Driver user;
        user.openModel(openPrefix);
        auto& list = user.find<QListView>("Findings");
        new QAbstractItemModelTester(list.model(), &list);
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, {60, 10});
        user.settle();
        QVERIFY(user.document().subject() == Subject::ofEntity("Visit", "SK"));
        QVERIFY(user.workspace().findings().gravest(Subject::ofEntity("Visit", "SK")));
        QVERIFY(!user.workspace().findings().gravest(Subject::ofEntity("Visit", "PK")));
        user.press("Down");
        QVERIFY(user.document().subject() == Subject::ofPattern("ordersOfUser"));
        user.press("F8");
        QVERIFY(user.document().subject() == Subject::ofEntity("Visit", "SK"));
    }

    void showsAnExampleWithoutTouchingTheModel() {
        Driver user;
        user.openModel(openPrefix);
        const Model before = user.model();
        user.click("Show example");
        QCOMPARE(user.cells("Items", 2), "Shop#1 | User#10#Order#1");
        QVERIFY2(user.notices().contains(R"(userId "1" returns this item, but should not)"),
                 qPrintable(user.notices()));
        QVERIFY(user.workspace().samples().items().delegate().markOf(0) == RowMark::Extra);
        QVERIFY(user.model() == before);
        user.click("Back to samples");
        QCOMPARE(user.cells("Items"), "");

        user.click("Show example");
        user.click("Keep as samples");
        QVERIFY(!user.shows("Example"));
        QCOMPARE(user.cells("Items", 2), "Shop#1 | User#10#Order#1");
        COMPARE_TEXT(user.model().patterns[0].example["userId"].text(), "1");
        user.press("Ctrl+Z");
        QVERIFY(user.model() == before);
    }

    void previewsAFixAndAppliesItAsOneStep() {
        Driver user;
        user.open(sourcePath("resources/examples/support-desk.keyloom.json"));
        const Model before = user.model();
        user.click("Use flat keys");
        QVERIFY(user.find<QTextEdit>("Changes").toPlainText().contains("+ Ticket#{emailAddress}#{ticketId}"));
        QVERIFY(user.find<QLabel>("Effect on keys").text().startsWith("Stored keys change"));
        user.click("Cancel");
        QVERIFY(user.model() == before);
        user.click("Use flat keys");
        user.click("Apply");
        QCOMPARE(summary(user), "No findings");
        user.press("Ctrl+Z");
        QVERIFY(user.model() == before);
        QCOMPARE(summary(user), "1 warning");
    }

    void doesAllOfItByKeyboard() {
        Driver user;
        user.openModel(openPrefix);
        user.press("Shift+F8");
        user.press("F9");
        QVERIFY(user.shows("Example"));
        user.press("Escape");
        QVERIFY(!user.shows("Example"));
        user.press("Alt+Return");
        user.press("Right");
        user.press("Return");
        COMPARE_TEXT(user.model().patterns[0].keyCondition, "");

        user.press("F8");
        user.press("Ctrl+F8");
        user.type(" \n");
        QVERIFY(user.model().accepted.empty());
        user.type("Always set upstream\n");
        QCOMPARE(summary(user), "1 accepted");
        COMPARE_TEXT(user.model().accepted.at(0).reason, "Always set upstream");
        QVERIFY(!user.workspace().findings().gravest(Subject::ofEntity("Visit")));
        user.click("Take back");
        QCOMPARE(summary(user), "1 error");
    }

    void makesButtonsOnlyForTheRowsOnScreen() {
        std::string patterns;
        for (int number = 0; number < 2000; ++number)
            patterns += std::string(number == 0 ? "" : ",") + R"({"delete": "Tag", "name": "drop)" +
                        std::to_string(number) + "\"}";
        Driver user;
        user.openModel(R"("entities": [{"name": "Tag", "id": "{label}"}], "patterns": [)" + patterns + ']');
        QCOMPARE(summary(user), "2,000 errors");
        user.press("Shift+F8");
        QVERIFY(user.document().subject() == Subject::ofPattern("drop1999"));
        QVERIFY(user.find<QListView>("Findings").findChildren<QPushButton*>().size() < 60);
        user.press("Alt+Return");
        user.press("Return");
        QVERIFY(user.model().patterns.back().given == std::vector<std::string>{"label"});
    }
};

KEYLOOM_TEST(FindingsPanelTest)
#include "findings_panel_test.moc"
