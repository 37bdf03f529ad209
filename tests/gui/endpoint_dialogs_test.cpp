#include "core/dynamo/typed_json.h"
#include "core/remote/tables.h"
#include "core/support/files.h"
#include "core/support/lists.h"
#include "core/support/text.h"
#include "tests/core/remote/connected.h"
#include "tests/gui/driver.h"

#include <QApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSemaphore>
#include <QSettings>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// Its table gets the running test's name.
void openNotes(Driver& user) {
    user.openModel(fmt::format(R"("tables": [{{"name": "{}", "partitionKey": "PK", "sortKey": "SK"}}],
        "entities": [{{"name": "Book", "id": "{{book}}"}}, {{"name": "Note", "id": "{{note}}"}}],
        "links": [{{"name": "notesOfBook", "parent": "Book", "child": "Note"}}],
        "samples": {{"Book": [{{"book": "a"}}], "Note": [{{"book": "a", "note": "1"}}, {{"book": "a", "note": "2"}}]}})",
                               QTest::currentTestFunction()));
}

void openDialog(Driver& user, const QString& command, const std::string& endpoint) {
    user.command(command);
    QWidget* dialog = user.find("Other endpoint URL").window();
    dialog->activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(dialog));
    user.fill("Other endpoint URL", QString::fromStdString(endpoint));
}

} // namespace

class EndpointDialogsTest : public QObject {
    Q_OBJECT
    ScopedEnvironment m_environment;
    std::optional<TestServer> m_moto;

private Q_SLOTS:
    void initTestCase() {
        SKIP_WITHOUT("moto_server");
        m_moto.emplace(TestServer::Kind::Moto);
    }

    void init() { QSettings().remove("endpoint"); }

    void deploysOnlyWhatWasShown() {
        const MockServer watched(proxyOf(*m_moto));
        Driver user;
        openNotes(user);
        openDialog(user, "Deploy", watched.endpoint());
        COMPARE_TEXT(user.find<QLabel>("Endpoint").text().toStdString(), watched.endpoint());
        QCOMPARE(watched.connections(), 0);
        QVERIFY(!user.find<QPushButton>("Deploy").isEnabled());

        user.press("Return");
        QCOMPARE(user.find<QLabel>("Account").text(), "123456789012");
        QCOMPARE(user.rows("Results"), "To do\n  Create the table deploysOnlyWhatWasShown.");
        user.press("Return");
        QCOMPARE(watched.operations()["CreateTable"], 0);
        user.click("Also write the samples");
        QVERIFY(!user.find<QPushButton>("Deploy").isEnabled());
        user.click("Check");
        user.document().edit("Rename", [](Model& model) { model.name = "Changed"; });
        QVERIFY(!user.find<QPushButton>("Deploy").isEnabled());

        user.click("Check");
        user.click("Deploy");
        QCOMPARE(user.rows("Results"), "Done\n  Created the table deploysOnlyWhatWasShown, which is active.\n"
                                       "  Wrote 3 sample items to deploysOnlyWhatWasShown.");
        COMPARE_TEXT(m_moto->call("Scan", tableRequest("deploysOnlyWhatWasShown"))["Count"].text(), "3");
        user.click("Check");
        VERIFY_CONTAINS(user.notices().toStdString(), "is not empty");
        QVERIFY(!user.find<QPushButton>("Deploy").isEnabled());
    }

    void leadsFromAFaultToItsCause() {
        Driver user;
        openNotes(user);
        deployed(m_moto->choice(), user.model(), true);
        m_moto->call(
            "PutItem",
            tableRequest(user.model().tables[0].name)
                .add(
                    "Item",
                    toTypedItem(parseJson(
                        R"({"PK": "<b>a</b>", "SK": "Note#3", "Type": "Note", "book": "a", "note": "3"})"))));
        openDialog(user, "Verify", m_moto->endpoint());
        user.click("Verify");
        QCOMPARE(user.notices(), "2 errors. 0 of 1 read pattern matched, on a scan of 4 items.");
        VERIFY_CONTAINS(user.find<QPlainTextEdit>("Details").toPlainText().toStdString(),
                        R"(PK is "<b>a</b>", but its template gives "Book#a")");
        user.click("Show in the model");
        QVERIFY(user.document().subject() == Subject::ofEntity("Note", "PK"));
        user.clickRow("Results", R"(notesOfBook misses 1 record, given {"book":"a"}.)");
        user.press("Return");
        QVERIFY(user.document().subject() == Subject::ofPattern("notesOfBook"));
    }

    void pullsAListedTableIntoANewTab() {
        Driver user;
        openNotes(user);
        deployed(m_moto->choice(), user.model(), true);
        openDialog(user, "Pull a Table", m_moto->endpoint());
        user.choose("Credentials", "None, for a local server");
        user.click("List Tables");
        user.clickRow("Live tables", QTest::currentTestFunction());
        user.click("Pull");
        QCOMPARE(user.window().workspaces().size(), 2U);
        COMPARE_TEXT(join(namesOf(user.model().entities), " "), "Book Note");
        VERIFY_CONTAINS(user.notices().toStdString(), "Read 3 items");
        QVERIFY(!user.shows("Pull"));
    }

    void stopsAndClosesWhileItWaits() {
        QSemaphore arrived;
        QSemaphore released;
        const MockServer silent(
            [&](const MockRequest& /*request*/) {
                arrived.release();
                released.acquire();
                return MockReply::dropped();
            },
            MockServer::Calls::Concurrent);
        const QSemaphoreReleaser releaser(released, 100);
        Driver user;
        openNotes(user);
        openDialog(user, "Verify", silent.endpoint());
        const auto start = [&] {
            QTest::mouseClick(&user.find("Verify"), Qt::LeftButton);
            return QTest::qWaitFor([&] { return arrived.available() > 0; }, 60'000) && arrived.tryAcquire();
        };
        QVERIFY(start());
        QVERIFY(user.shows("Endpoint progress"));
        QVERIFY(!user.find("Other endpoint URL").isEnabled());
        user.click("Stop");
        QCOMPARE(user.notices(), "Stopped before the end.");
        QVERIFY(start());
        user.find("Verify").window()->close();
        user.settle();
        QVERIFY(!user.shows("Verify"));
    }

    void remembersTheEndpointAndNoSecret() {
        const std::string gone = MockServer({}).endpoint();
        const ScopedEnvironment environment(
            {{"AWS_ACCESS_KEY_ID", "hush-access"}, {"AWS_SECRET_ACCESS_KEY", "hush-secret"}});
        Driver user;
        openNotes(user);
        openDialog(user, "Verify", gone);
        user.click("Verify");
        VERIFY_CONTAINS(user.notices().toStdString(), "Could not connect to " + gone);
        user.fill("Other endpoint URL", QString::fromStdString(gone).replace("//", "//me:hush@"));
        VERIFY_CONTAINS(user.find<QLabel>("Connection fault").text().toStdString(), "can't hold a user name");
        user.click("Verify");
        user.click("Close");
        QSettings().sync();
        QVERIFY(readTextFile(QSettings().fileName().toStdString()).find("hush") == std::string::npos);
        user.command("Deploy");
        COMPARE_TEXT(user.find<QLabel>("Endpoint").text().toStdString(), gone);
    }
};

KEYLOOM_TEST(EndpointDialogsTest)
#include "endpoint_dialogs_test.moc"
