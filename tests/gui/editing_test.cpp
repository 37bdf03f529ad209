#include "app/gui/widgets/line_field.h"
#include "core/model/model_json.h"
#include "tests/gui/driver.h"

#include <QAbstractItemModelTester>
#include <QLabel>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

struct Desk : Driver {
    Desk() {
        open(sourcePath("resources/examples/support-desk.keyloom.json"));
        new QAbstractItemModelTester(find<QTableView>("Entity chart").model(), &workspace());
    }

    QString chartRow(int row) { return cells("Entity chart").split('\n')[row]; }

    void drag(const QString& entity, const QString& target, int nth = 0) {
        QWidget* tree = find<gui::RowList>("Entity tree").viewport();
        const QPoint to = rowCentre("Entity tree", target, nth);
        QTest::mousePress(tree, Qt::LeftButton, {}, rowCentre("Entity tree", entity));
        QTest::mouseMove(tree, to);
        QTest::mouseRelease(tree, Qt::LeftButton, {}, to);
        settle();
    }
};

} // namespace

class EditingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pinsOnEveryKeystrokeAndUnpinsWithOneClick() {
        Desk user;
        user.clickCell("Entity chart", 1, 2);
        user.type("U/{em\t");
        QCOMPARE(user.chartRow(2).section(" | ", 2, 2), "U/{emailAddress}#Ticket#{ticketId}");
        QVERIFY(user.cells("Items", 2).contains("Org#acme | U/ada@acme.example#Ticket#T-101"));
        user.press("Return");
        QCOMPARE(user.document().history().count(), 1);

        const auto& chart = user.find<QTableView>("Entity chart");
        const QRect cell = chart.visualRect(chart.model()->index(1, 2));
        QTest::mouseClick(chart.viewport(), Qt::LeftButton, {}, {cell.right() - 12, cell.center().y()});
        QVERIFY(user.model().entities[1].keys.empty());
        QCOMPARE(user.chartRow(1), "User | Org#{orgId} | User#{emailAddress}");
    }

    void showsATemplatesErrorInPlace() {
        Desk user;
        const Model before = user.model();
        user.clickCell("Entity chart", 0, 1);
        user.type("O#{orgId|lowr}");
        QVERIFY(user.find<QLabel>("Template error").text().contains("Did you mean \"lower\"?"));
        user.press("Escape");
        QVERIFY(user.model() == before);
        QCOMPARE(user.document().history().count(), 0);

        user.clickCell("Entity chart", 0, 1);
        user.type("O#}\n");
        QVERIFY(user.notices().contains("O#} was not pinned"));
        QVERIFY(user.model() == before);
    }

    void undoesWhileTypingInTheChart() {
        Desk user;
        user.clickCell("Entity chart", 0, 1);
        user.type("abc");
        user.press("Ctrl+Z");
        QVERIFY(!user.find<gui::Grid>("Entity chart").isEditing());
        QCOMPARE(user.chartRow(0), "Org | Org#{orgId} | Org#{orgId}");
    }

    void renamesThroughANameThatIsTaken() {
        Desk user;
        user.clickRow("Entity tree", "Ticket");
        user.fill("Name", "User");
        QCOMPARE(user.find("Name").accessibleDescription(), "Another entity is called User.");
        user.type("Note");
        QCOMPARE(user.rows("Entity tree"),
                 "SupportDesk\n  Org\n    User\n      UserNote\n  GSI1\n    UserNote");
        user.press("Ctrl+Z");
        QCOMPARE(user.find<QLineEdit>("Name").text(), "Ticket");
        QVERIFY(!user.window().isWindowModified());
    }

    void renamesAnAttributeInTemplatesAndSamples() {
        Desk user;
        const QString items = user.cells("Items", 2);
        user.clickRow("Attributes", "orgId");
        user.fill("Name", "statusOwner");
        QCOMPARE(user.chartRow(0), "Org | Org#{statusOwner} | Org#{statusOwner}");
        QCOMPARE(user.cells("Items", 2), items);
        QVERIFY(modelToText(user.model()).find("orgId") == std::string::npos);
        QCOMPARE(user.document().history().count(), 1);
    }

    void dragsToReparent() {
        Desk user;
        user.drag("Ticket", "Org");
        QCOMPARE(user.chartRow(2).section(" | ", 2, 2), "Ticket#{ticketId}");
        user.drag("Org", "User");
        QVERIFY(user.notices().contains("its own ancestor"));
        user.drag("User", "SupportDesk");
        QCOMPARE(user.chartRow(1), "User | User#{emailAddress} | User#{emailAddress}");
        user.drag("User", "GSI1");
        QVERIFY(user.rows("Entity tree").endsWith("GSI1\n    User\n    Ticket"));
    }

    void linksToASecondParentAndEditsTheLink() {
        Desk user;
        user.clickRow("Entity tree", "Ticket");
        user.choose("Add a parent on an index", "User");
        QVERIFY(user.rows("Entity tree").endsWith("GSI2\n    User\n      Ticket"));
        user.fill("Child's id", "{openedAt}");
        QVERIFY(user.cells("Items", 2)
                    .startsWith("Org#acme#User#ada@acme.example | Ticket#2026-03-02T09:15:00.000Z"));
        user.clickRow("Entity tree", "Ticket");
        user.clickRow("Links", "getTicketsByUser");
        user.choose("Layout", "Flat: the child's prefix first");
        QCOMPARE(user.chartRow(2).section(" | ", 2, 2), "Ticket#{emailAddress}#{ticketId}");
    }

    void duplicatesAndDeletes() {
        Desk user;
        user.clickRow("Entity tree", "User");
        user.press("Ctrl+D");
        user.type("Agent");
        QCOMPARE(user.chartRow(2), "Agent | Org#{orgId} | Agent#{emailAddress}");
        user.find("Parent").setFocus();
        user.press("Delete");
        QCOMPARE(user.model().entities.size(), 4U);
        user.clickRow("Entity tree", "User");
        user.press("Delete");
        QCOMPARE(user.rows("Entity tree"), "SupportDesk\n  Org\n    Agent\n    Ticket\n  GSI1\n    Ticket");
    }

    void editsIndexes() {
        Desk user;
        user.click("+ Index");
        user.type("Inverted");
        user.fill("Partition key", "SK\n");
        user.fill("Sort key", "PK\n");
        user.choose("Projection", "Keys only");
        QVERIFY(user.cells("Items").startsWith(
            "Org#acme | Org#acme\nOrg#birch | Org#birch\nUser#ada@acme.example | Org#acme\n"));

        user.clickRow("Entity tree", "Ticket");
        user.fill("In GSI1 only when", "status = 'open'");
        user.choose("Tables and indexes", "GSI1");
        QCOMPARE(user.cells("Items", 1), "Status#acme#open\nStatus#acme#open");
    }

    void editsAKeyWithCases() {
        Desk user;
        user.clickCell("Entity chart", 2, 3);
        user.fill("When", "priority < 2");
        user.click("+ Case");
        user.fill("Template", "Urgent");
        QVERIFY(user.chartRow(2).contains("Urgent when priority < 2; Status#{orgId}#{status}"));
        user.click("Unpin");
        QCOMPARE(user.model().entities[2].keys.size(), 1U);
    }

    void goesAnywhereByName() {
        Desk user;
        user.command("ticket.priority");
        QCOMPARE(user.find<QLineEdit>("Maximum").text(), "4");
        user.fill("Maximum", "2");
        QVERIFY(user.notices().contains("Ticket record 3: priority is 3, above its maximum of 2."));
        user.fill("Maximum", {});
        user.choose("Type", "string");
        QVERIFY(user.model().entities[2].samples[0]["priority"].is(Type::String));
        user.command("add table");
        QCOMPARE(user.model().tables.size(), 2U);
    }
};

KEYLOOM_TEST(EditingTest)
#include "editing_test.moc"
