#include "tests/gui/driver.h"

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const QString chart = "Org | Org#{orgId} | Org#{orgId}\n"
                      "User | Org#{orgId} | User#{email}\n"
                      "Ticket | Org#{orgId} | User#{email}#Ticket#{ticketId}";

const QString items = "Org#acme | Org#acme\n"
                      "Org#acme | User#ada@acme.example\n"
                      "Org#acme | User#ada@acme.example#Ticket#T-10\n"
                      "Org#acme | User#ada@acme.example#Ticket#T-9\n"
                      "Org#acme | User#bo@acme.example\n"
                      "Org#birch | Org#birch";

void buildTree(Driver& user) {
    user.click("New model");
    user.click("+ Entity");
    user.type("Org");
    user.click("+ Child");
    user.type("User\t{email}");
    user.click("+ Child");
    user.type("Ticket");
    user.fill("Add an attribute", "subject\n");
}

void typeSamples(Driver& user, const QString& entity, const QString& keys) {
    user.clickRow("Entity tree", entity);
    user.choose("Tables and indexes", "Records");
    user.clickCell("Records", 0, 0);
    user.type(keys);
    user.choose("Tables and indexes", "Table");
}

} // namespace

class FirstDesignTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void buildsUndoesRedoesSavesAndReopens() {
        Driver user;
        buildTree(user);
        QCOMPARE(user.rows("Entity tree"), "App\n  Org\n    User\n      Ticket");
        QCOMPARE(user.cells("Entity chart"), chart);
        COMPARE_TEXT(user.model().links[1].name, "getTicketsByUser");

        typeSamples(user, "Org", "birch\nacme\n");
        typeSamples(user, "User", "acme\tbo@acme.example\nacme\tada@acme.example\n");
        typeSamples(
            user, "Ticket",
            "acme\tada@acme.example\tT-9\tCannot log in\nacme\tada@acme.example\tT-10\tSlow export\n");
        QCOMPARE(user.cells("Items", 2), items);
        QCOMPARE(user.notices(), "");
        const Model built = user.model();

        const int steps = user.document().history().count();
        for (int step = 0; step < steps; ++step)
            user.press("Ctrl+Z");
        QVERIFY(user.model() == Model());
        QVERIFY(!user.window().isWindowModified());
        QCOMPARE(user.cells("Items"), "");
        for (int step = 0; step < steps; ++step)
            user.press("Ctrl+Shift+Z");
        QVERIFY(user.model() == built);
        QCOMPARE(user.cells("Items", 2), items);

        user.answerWithFile(user.scratch("desk.keyloom.json"));
        user.press("Ctrl+S");
        QVERIFY(!user.window().isWindowModified());
        user.press("Ctrl+W");
        QVERIFY(user.window().workspaces().empty());
        user.answerWithFile(user.scratch("desk.keyloom.json"));
        user.click("Open…");
        QVERIFY(user.model() == built);
        QCOMPARE(user.cells("Entity chart"), chart);
        QCOMPARE(user.cells("Items", 2), items);
    }

    void needsNoMouse() {
        Driver user;
        user.press("Ctrl+N");
        user.press("Ctrl+E");
        user.type("Org");
        user.press("Ctrl+Shift+E");
        user.type("User");
        user.press("Ctrl+4");
        user.type("acme\tu1\n");
        user.press("Ctrl+2");
        user.press("End");
        user.type("U#{user\t\n");
        user.press("Ctrl+3");
        QCOMPARE(user.cells("Items", 2), "Org#acme | U#u1");
        user.press("Ctrl+1");
        user.press("Up");
        user.press("F2");
        user.type("Team");
        QCOMPARE(user.cells("Items", 2), "Team#acme | U#u1");
    }
};

KEYLOOM_TEST(FirstDesignTest)
#include "first_design_test.moc"
