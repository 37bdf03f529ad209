#include "app/gui/items/items_view.h"
#include "app/gui/items/samples_panel.h"
#include "core/dynamo/json.h"
#include "core/edit/naming.h"
#include "tests/gui/driver.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QTextEdit>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const QString list = "Access patterns";

void openDesk(Driver& user, const QString& pattern = {}) {
    user.open(sourcePath("resources/examples/support-desk.keyloom.json"));
    if (!pattern.isEmpty())
        user.clickRow(list, pattern);
}

/// A letter for each row on show.
QString marks(Driver& user) {
    const gui::ItemsView& items = user.workspace().samples().items();
    QString letters;
    for (std::size_t row = 0; row < items.model().listing()->size(); ++row)
        letters += ".RDMX"[static_cast<int>(items.delegate().markOf(row))];
    return letters;
}

/// Each row's title, mark and note.
QString standings(Driver& user, const QString& name = list) {
    const QStringList signs{"", "x", "!", "i", "ok", "?"};
    QStringList lines;
    for (const gui::ListRow& row : user.find<gui::RowList>(name).rows())
        lines << row.title + ' ' + signs[static_cast<int>(row.mark)] + ' ' + row.note;
    return lines.join('\n');
}

QString textOf(Driver& user, const QString& field) {
    return user.find<QLineEdit>(field).text();
}

/// What a screen reader is told of a control.
QString said(Driver& user, const QString& name) {
    return user.find(name).accessibleDescription();
}

QString tab(Driver& user) {
    const auto& tabs = user.find<QTabBar>("Tables and indexes");
    return tabs.tabText(tabs.currentIndex());
}

const Pattern& stored(const Driver& user, std::string_view name) {
    return named(user.model().patterns, name);
}

} // namespace

class PatternsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void listsEachPatternAndHowItIsDone() {
        Driver user;
        openDesk(user);
        QCOMPARE(standings(user), "getUsersByOrg ! Query · table\n"
                                  "getTicketsByUser ok Query · table\n"
                                  "getOrg ok GetItem\n"
                                  "ticketsByStatus ok Query · GSI1\n"
                                  "closeTicket ok Update · GSI1");
        user.press("Ctrl+1");
        user.press("F6");
        QCOMPARE(QApplication::focusWidget(), &user.find(list));
    }

    void showsAPatternsRowsOnItsIndex() {
        Driver user;
        openDesk(user, "getUsersByOrg");
        QCOMPARE(marks(user), ".RDDRD...");
        QCOMPARE(textOf(user, "Query"), "PK = 'Org#acme' AND begins_with(SK, 'User#') AND Type = 'User'");
        QCOMPARE(said(user, "Query"), "2 returned · 3 read and dropped · 0.5 RCU");
        QCOMPARE(said(user, "Verdict"), "Proved right for all data");
        user.press("End");
        user.press("Up");
        QCOMPARE(tab(user), "GSI1");
        QCOMPARE(marks(user), ".RR.");
        user.click("Copy the request");
        COMPARE_TEXT(parseJson(QApplication::clipboard()->text().toStdString())["IndexName"].text(), "GSI1");
    }

    void runsAgainWhileARecordIsEdited() {
        Driver user;
        openDesk(user, "ticketsByStatus");
        user.clickCell("Items", 0, 3);
        user.type("open\n");
        QCOMPARE(marks(user), "RRR.");
        user.press("Ctrl+Z");
        QCOMPARE(marks(user), ".RR.");
        user.click("Clear the query");
        QCOMPARE(marks(user), "....");
    }

    void completesRefusesAndKeepsParameters() {
        Driver user;
        openDesk(user, "ticketsByStatus");
        user.fill("orgId", "irc");
        QCOMPARE(marks(user), "....");
        user.press("Down");
        user.press("Return");
        QCOMPARE(textOf(user, "orgId") + ' ' + textOf(user, "status"), "birch pending");
        QCOMPARE(marks(user), "...R");
        user.fill("status", "lost");
        VERIFY_CONTAINS(said(user, "status").toStdString(), "lost");
        QCOMPARE(marks(user), "....");
        user.fill("status", {});
        QCOMPARE(user.document().history().count(), 0);
        user.press("Escape");
        user.click("Keep as the example");
        COMPARE_TEXT(toJson(stored(user, "ticketsByStatus").example),
                     R"({"orgId":"birch","status":"pending"})");
        QCOMPARE(marks(user), "...R");
    }

    void addsRenamesDuplicatesAndDeletes() {
        Driver user;
        openDesk(user);
        user.clickRow("Entity tree", "User");
        user.click("+ Access pattern");
        QCOMPARE(textOf(user, "Name") + ": " + textOf(user, "Given"), "getUser: orgId, emailAddress");
        user.type("byEmail");
        QCOMPARE(marks(user), ".R.......");
        user.fill("Given", "emailAddress");
        QCOMPARE(standings(user).section('\n', -1), "byEmail x needs a Scan");
        QVERIFY(!user.shows("Plan") && !said(user, "Verdict").isEmpty());
        user.click("Accept a Scan");
        QCOMPARE(marks(user), "DRDDDDDDD");
        user.press("Ctrl+D");
        QCOMPARE(textOf(user, "Name"), "byEmail2");
        user.press("Ctrl+Shift+P");
        user.press("Delete");
        QCOMPARE(user.rows(list).section('\n', -1), "byEmail");
        QCOMPARE(marks(user), "DRDDDDDDD");
    }

    void editingALinksPatternRefinesTheLink() {
        Driver user;
        openDesk(user, "getTicketsByUser");
        const Model before = user.model();
        user.fill("Where", "status = 'open'");
        QVERIFY(user.model().patterns.back() ==
                (Pattern{.name = "getTicketsByUser", .where = "status = 'open'"}));
        QCOMPARE(marks(user), "..RD.....");
        user.fill("Name", "openTickets");
        COMPARE_TEXT(user.model().links[1].name + ' ' + user.model().patterns.back().name,
                     "openTickets openTickets");
        QCOMPARE(marks(user), "..RD.....");
        user.press("Ctrl+Z");
        user.press("Ctrl+Z");
        QVERIFY(user.model() == before);
        QCOMPARE(marks(user), "..RR.....");
    }

    void editsEveryFieldOfARead() {
        Driver user;
        openDesk(user, "ticketsByStatus");
        user.choose("Range", "From a value on");
        user.fill("from", "2026-03-03T00:00:00Z");
        QCOMPARE(marks(user), "..R.");
        user.click("Descending");
        user.fill("Limit", "3");
        user.fill("Attributes needed", "subject");
        user.choose("With the parent", "Org");
        user.choose("Then, for each result", "getOrg");
        user.choose("Plan only on", "GSI1");
        user.click("Strongly consistent");
        user.fill("Items a call", "2");
        user.fill("Calls a month", "2M");
        user.fill("Calls a second at peak", "40");
        user.fill("Description", "Inbox");
        QVERIFY(stored(user, "ticketsByStatus") ==
                modelOf(R"("patterns": [{"name": "ticketsByStatus", "description": "Inbox",
            "returns": ["Ticket"], "given": ["orgId", "status"], "orderBy": "openedAt", "range": "from", "with": "Org",
            "then": "getOrg", "select": ["subject"], "limit": 3, "consistent": true, "index": "GSI1",
            "perMonth": 2000000, "peakPerSecond": 40, "results": 2}])")
                    .patterns[0]);
    }

    void tabsThroughThePageFromTopToBottom() {
        Driver user;
        openDesk(user, "getOrg");
        user.clickRow(list, "ticketsByStatus");
        user.press("Return");
        QStringList visited;
        for (int step = 0; step < 11; ++step) {
            visited << QApplication::focusWidget()->accessibleName();
            user.press("Tab");
        }
        QCOMPARE(visited.join('|'),
                 "Name|Kind|Returns|Given|Where|Order by|Descending|Range|Calls a month|orgId|status");
    }

    void editsEveryFieldOfAWrite() {
        Driver user;
        openDesk(user, "getOrg");
        user.choose("Kind", "Update");
        user.choose("Entity", "Ticket");
        user.fill("Given", "orgId, emailAddress, ticketId");
        user.fill("Sets", "status");
        user.fill("Adds to", "priority");
        user.fill("Condition", "priority < 4");
        user.fill("Items a call", "2");
        user.fill("Transaction", "escalate");
        QVERIFY(stored(user, "getOrg") == modelOf(R"("patterns": [{"name": "getOrg", "update": "Ticket",
            "given": ["orgId", "emailAddress", "ticketId"], "sets": ["status"], "adds": ["priority"],
            "condition": "priority < 4", "times": 2, "transaction": "escalate", "perMonth": 9000000}])")
                                              .patterns[0]);
        VERIFY_CONTAINS(user.find<QTextEdit>("Impact").toPlainText().toStdString(), "GSI1");
    }

    void aWrongPlanShowsItsMissingAndExtraRows() {
        Driver user;
        openDesk(user, "getUsersByOrg");
        const Model before = user.model();
        user.click("Write by hand");
        QCOMPARE(QApplication::focusWidget(), &user.find("Key condition"));
        QCOMPARE(textOf(user, "Key condition"), "PK = 'Org#{orgId}' AND begins_with(SK, 'User#')");
        user.fill("Filter", {});
        QCOMPARE(marks(user), ".RXXRX...");
        VERIFY_CONTAINS(said(user, "Verdict").toStdString(), "Refuted");
        user.choose("Index", "GSI1");
        user.fill("Key condition", "GSI1PK = 'Status#{orgId}#closed'");
        QCOMPARE(tab(user) + marks(user), "GSI1X...");
        QCOMPARE(standings(user, "Missing and extra rows"),
                 "User · Org#acme · User#ada@acme.example  missing: not in GSI1\n"
                 "User · Org#acme · User#bo@acme.example  missing: not in GSI1\n"
                 "Ticket · Org#acme · User#ada@acme.example#Ticket#T-104  wrongly returned");
        user.clickRow("Missing and extra rows", "User · Org#acme · User#bo@acme.example");
        QCOMPARE(tab(user) + marks(user), "Table.M.XM....");
        user.click("Derive it");
        QVERIFY(user.model() == before);
        QVERIFY(!user.shows("Key condition") && !user.shows("Missing and extra rows"));
    }

    void runsAQueryAsItIsTypedAndSavesIt() {
        Driver user;
        openDesk(user, "getOrg");
        user.press("Ctrl+L");
        user.type("stat\t = ");
        QCOMPARE(textOf(user, "Query"), "status = ");
        VERIFY_CONTAINS(said(user, "Query note").toStdString(), "at the end");
        user.type("'open'");
        QCOMPARE(marks(user), "DDRDDRDDD");
        user.choose("Tables and indexes", "GSI1");
        QCOMPARE(marks(user), "DRRD");
        user.press("Ctrl+L");
        user.press("Escape");
        QCOMPARE(tab(user) + marks(user), "TableR........");

        user.fill("Query", "PK = 'Org#birch' AND begins_with(SK, 'User#') AND role = 'admin'");
        user.click("Save as pattern");
        QCOMPARE(user.document().history().count(), 1);
        user.type("admins");
        COMPARE_TEXT(stored(user, "admins").keyCondition, "PK = 'Org#{orgId}' AND begins_with(SK, 'User#')");
        QCOMPARE(textOf(user, "orgId") + marks(user), "birch.......RD");
    }

    void completesOddNamesInQuotes() {
        Driver user;
        user.open(sourcePath("tests/data/published/online-shop.keyloom.json"));
        user.fill("Query", "GSI1-P\t = 'a' AND begi\t\"GSI1-S\t, 'b')");
        QCOMPARE(textOf(user, "Query"), "\"GSI1-PK\" = 'a' AND begins_with(\"GSI1-SK\", 'b')");
    }

    void closesAListOfNamesWithItsPage() {
        Driver user;
        openDesk(user, "getOrg");
        user.fill("Given", "org");
        QVERIFY(QApplication::activePopupWidget());
        user.document().select(Subject::ofEntity("Org"));
        QVERIFY(!QApplication::activePopupWidget());
    }

    void scrollsToRowsFarDown() {
        Driver user;
        std::string samples;
        for (int number = 0; number < 60'000; ++number)
            samples += (number == 0 ? R"({"n": ")" : R"(, {"n": ")") + std::to_string(number) + "\"}";
        user.openModel(R"("entities": [{"name": "A", "id": "{n}"}], "samples": {"A": [)" + samples + R"(]},
            "patterns": [{"name": "p", "returns": ["A"], "given": ["n"], "example": {"n": "9999"}, "keyCondition": "PK = 'A#9998'"}])");
        user.clickRow(list, "p");
        const auto& grid = user.find<QTableView>("Items");
        QVERIFY(grid.viewport()->rect().intersects(grid.visualRect(grid.model()->index(59'998, 0))));
        QCOMPARE(marks(user).right(3), ".XM");
    }

    void startsFromAnEmptyModel() {
        Driver user;
        user.click("New model");
        user.press("Ctrl+P");
        QCOMPARE(standings(user), "newPattern x has a fault");
        user.click("Write by hand");
        VERIFY_CONTAINS(user.notices().toStdString(), "Name at least one entity");
        user.press("Ctrl+Z");
        QCOMPARE(user.rows(list), "");
        QVERIFY(!user.shows("Clear the query"));
    }
};

KEYLOOM_TEST(PatternsTest)
#include "patterns_test.moc"
