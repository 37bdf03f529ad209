#include "app/gui/cost/costs.h"
#include "core/formats/table_json.h"
#include "core/remote/tables.h"
#include "core/support/files.h"
#include "tests/core/migrate/desk_models.h"
#include "tests/gui/driver.h"
#include "tests/support/mock_server.h"
#include "tests/support/programs.h"
#include "tests/support/test_server.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QPushButton>
#include <QSemaphore>
#include <QTextBrowser>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

std::string shown(Driver& user, const QString& report = "Migration steps") {
    return user.find<QTextBrowser>(report).toPlainText().toStdString();
}

void change(Driver& user, const QString& title, const Model& changed) {
    user.document().edit(title, [&](Model& model) { model = changed; });
    user.settle();
}

Value ticketKey() {
    return parseJson(R"({"PK": {"S": "Org#a"}, "SK": {"S": "Ticket#7"}})");
}

/// With the new index, and one ticket that lacks its keys.
void createDesk(Client& client) {
    createTable(client, createTableRequest(Desk::withAgents().model().tables[0]));
    waitUntilActive(client, "Desk");
    const Value item =
        ticketKey().add("Type", parseJson(R"({"S": "Ticket"})")).add("status", parseJson(R"({"S": "open"})"));
    client.call("PutItem", tableRequest("Desk").add("Item", item));
}

std::string sortKeyAt(Client& client) {
    return client.call("GetItem", tableRequest("Desk").add("Key", ticketKey()))["Item"]["GSI2SK"]["S"].text();
}

void openRunDialog(Driver& user, const std::string& endpoint) {
    user.openModel(Desk().fields());
    change(user, "Add agents", Desk::withAgents().model());
    user.press("Ctrl+M");
    user.click("Run on an Endpoint…");
    user.fill("Other endpoint URL", QString::fromStdString(endpoint));
}

} // namespace

class MigrationDialogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { gui::savePrices(cost::Prices::bundled()); }

    void comparesWithTheSavedFileAndFollowsEdits() {
        Driver user;
        user.openModel(Desk().fields());
        user.press("Ctrl+M");
        VERIFY_CONTAINS(shown(user), "Nothing to do");
        QVERIFY(!user.find<QPushButton>("Run on an Endpoint…").isEnabled());

        Desk newer = Desk::withAgents();
        newer.keys.replace(newer.keys.find("Status#"), 0, "<b>");
        change(user, "Add agents", newer.model());
        VERIFY_CONTAINS(user.find<QComboBox>("Migrate from").currentText().toStdString(), "The saved file");
        for (const char* part : {"1. Add the index GSI2 to Desk", "Breaks in the old code: byStatus.",
                                 "<b>Status#{org}#{status}"})
            VERIFY_CONTAINS(shown(user), part);
        user.click("Copy as Markdown");
        VERIFY_CONTAINS(QApplication::clipboard()->text().toStdString(), "**1. Add the index GSI2 to Desk**");
    }

    void comparesWithAnotherModelOrFile() {
        Driver user;
        user.openModel(Desk::withAgents().fields());
        user.openModel(Desk().fields());
        user.command("migration");
        user.choose("Migrate from", "The open model model0.keyloom.json");
        VERIFY_CONTAINS(shown(user), "1. Drop the index GSI2 from Desk");

        writeFile(user.scratch("other.json").toStdString(), Desk{.table = "Old"}.text());
        user.answerWithFile(user.scratch("other.json"));
        user.click("Another File…");
        VERIFY_CONTAINS(shown(user), "2. Copy Old to the new table Desk");
        writeFile(user.scratch("other.json").toStdString(), "{");
        user.answerWithFile(user.scratch("other.json"));
        user.click("Another File…");
        VERIFY_CONTAINS(shown(user), "other.json");
        QVERIFY(!user.find<QPushButton>("Run on an Endpoint…").isEnabled());
    }

    void startsAnUnsavedModelFromItsData() {
        Driver user;
        user.press("Ctrl+N");
        const RecordSet samples =
            RecordSet::of(std::array{parseJson(R"({"org": "a"})"), parseJson(R"({"org": "b"})")});
        Model model = Desk().model();
        model.entities[0].samples = samples;
        change(user, "Import", model);
        model = Desk::withAgents().model();
        model.entities[0].samples = samples;
        change(user, "Add a pattern", model);
        user.press("Ctrl+E");
        user.press("Ctrl+M");
        QCOMPARE(user.find<QComboBox>("Migrate from").currentText(), "After edit 1: Import");
        VERIFY_CONTAINS(shown(user), "2. Backfill GSI2PK and GSI2SK on Ticket");
    }

    void estimatesAtTheUsersPrices() {
        Driver user;
        user.openModel(Desk().fields());
        change(user, "Add agents", Desk::withAgents().model());
        user.press("Ctrl+M");
        VERIFY_CONTAINS(shown(user), "billed on demand, at us-east-1 prices");
        user.window().activateWindow();
        QTRY_COMPARE(QApplication::activeWindow(), &user.window());
        user.command("prices");
        user.fill("A GB stored for a month", "2.5\n");
        VERIFY_CONTAINS(shown(user), "billed on demand, at your own us-east-1 prices");
    }

    void stopsAndGoesOn() {
        SKIP_WITHOUT("dynalite");
        const QTemporaryDir cache;
        const ScopedEnvironment environment({{"XDG_CACHE_HOME", cache.path().toStdString()}});
        const TestServer server(TestServer::Kind::Dynalite);
        Client client(resolveEndpoint({server.endpoint()}));
        createDesk(client);
        std::atomic<int> updates = 0;
        QSemaphore released;
        const MockServer proxy(
            [&](const MockRequest& request) {
                if (request.operation != "UpdateItem" || ++updates > 1)
                    return forwardTo(server.endpoint(), request);
                released.acquire();
                return MockReply::dropped();
            },
            MockServer::Calls::Concurrent);
        const QSemaphoreReleaser releaser(released);

        Driver user;
        openRunDialog(user, proxy.endpoint());
        user.click("Dry Run");
        QTest::mouseClick(&user.find("Apply"), Qt::LeftButton);
        QVERIFY(QTest::qWaitFor([&] { return updates > 0; }, 60'000));
        user.click("Stop");
        VERIFY_CONTAINS(user.notices().toStdString(), "Stopped before the end.");
        VERIFY_CONTAINS(shown(user, "Migration result"), "The migration is unfinished.");
        COMPARE_TEXT(sortKeyAt(client), "");
        user.click("Apply");
        VERIFY_CONTAINS(shown(user, "Migration result"), "Resumed from the checkpoint");
        VERIFY_CONTAINS(user.notices().toStdString(), "The migration is finished.");
        COMPARE_TEXT(sortKeyAt(client), "open#7");
    }

    void appliesOnlyAfterADryRun() {
        SKIP_WITHOUT("dynalite");
        const QTemporaryDir cache;
        const ScopedEnvironment environment({{"XDG_CACHE_HOME", cache.path().toStdString()}});
        TestServer server(TestServer::Kind::Dynalite);
        Client client(resolveEndpoint({server.endpoint()}));
        createDesk(client);

        Driver user;
        openRunDialog(user, server.endpoint());
        QVERIFY(!user.find<QPushButton>("Apply").isEnabled());
        user.click("Dry Run");
        VERIFY_CONTAINS(shown(user, "Migration result"), "1 item read: 1 to be updated.");
        COMPARE_TEXT(sortKeyAt(client), "");
        user.click("Apply");
        VERIFY_CONTAINS(user.notices().toStdString(), "The migration is finished.");
        COMPARE_TEXT(sortKeyAt(client), "open#7");
        user.fill("Other region", "eu-west-1");
        QVERIFY(!user.find<QPushButton>("Apply").isEnabled());
    }
};

KEYLOOM_TEST(MigrationDialogTest)
#include "migration_dialog_test.moc"
