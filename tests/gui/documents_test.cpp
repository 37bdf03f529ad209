#include "app/gui/look/text.h"
#include "app/gui/window/files.h"
#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/formats/model_file.h"
#include "core/support/files.h"
#include "tests/gui/driver.h"

#include <QApplication>
#include <QDir>
#include <QDropEvent>
#include <QMimeData>
#include <QTabBar>
#include <QWindow>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

constexpr std::string_view org = R"("entities": [{"name": "Org", "id": "{orgId}"}])";

std::string pathOf(Driver& user) {
    return user.workspace().file().path().toStdString();
}

void answer(Driver& user, const QString& button) {
    user.whenAsked([&user, button] { QTest::mouseClick(&user.find(button), Qt::LeftButton); });
}

QStringList recoveryFolders() {
    return QDir(gui::Recovery::root()).entryList(QDir::Dirs | QDir::NoDotAndDotDot);
}

} // namespace

class DocumentsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void opensAnExampleAsAnUnsavedCopy() {
        Driver user;
        user.click("Support desk");
        QCOMPARE(user.document().store()->itemCount(), 9U);
        QVERIFY(user.workspace().file().path().isEmpty());
        QVERIFY(!user.window().isWindowModified());
    }

    void keepsModelsApart() {
        Driver user;
        user.openModel(org);
        const std::string first = pathOf(user);
        user.fill("Name", "Team");
        user.press("Ctrl+N");
        user.press("Ctrl+Z");
        user.open(first);
        QCOMPARE(user.window().workspaces().size(), 2U);
        COMPARE_TEXT(user.model().entities[0].name, "Team");
        QCOMPARE(user.find<QTabBar>("Open models").tabText(0), "model0.keyloom.json •");
        QCOMPARE(gui::Files::recent().first(), gui::qs(first));
    }

    void leavesTheOpenModelAloneWhenAFileIsBad_data() {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        QTest::newRow("cut short") << QByteArray("{\"keyloom\": 1,\n\"entities\": [")
                                   << "bad.json: line 2, column 14: the JSON stops";
        QTest::newRow("wrong type") << QByteArray(R"({"keyloom": 1, "entities": [{"name": 5}]})")
                                    << "$.entities[0].name: expected a string";
        QTest::newRow("newer") << QByteArray(R"({"keyloom": 2})") << "newer than this Keyloom";
        QTest::newRow("other kind") << QByteArray(R"({"dependencies": {}})") << "bad.json: ";
        QTest::newRow("picture") << QByteArray("\x89PNG\r\n") << "bad.json: ";
    }

    void leavesTheOpenModelAloneWhenAFileIsBad() {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        Driver user;
        user.openModel(org);
        const auto before = user.document().snapshot();
        writeFile(user.scratch("bad.json").toStdString(), content.toStdString());
        user.open(user.scratch("bad.json").toStdString());
        QVERIFY2(user.notices().contains(message), qPrintable(user.notices()));
        QVERIFY(user.document().snapshot() == before);
    }

    void asksBeforeLosingChanges() {
        Driver user;
        user.openModel(org);
        const std::string path = pathOf(user);
        user.fill("Name", "Team");
        answer(user, "Cancel");
        user.press("Ctrl+Q");
        QVERIFY(user.window().isVisible());
        answer(user, "Save");
        user.press("Ctrl+W");
        QTRY_VERIFY(user.window().workspaces().empty());
        COMPARE_TEXT(loadModel(path).model.entities[0].name, "Team");

        user.open(path);
        user.fill("Name", "Lost");
        answer(user, "Discard");
        user.press("Ctrl+W");
        QVERIFY(user.window().workspaces().empty());
        COMPARE_TEXT(loadModel(path).model.entities[0].name, "Team");
    }

    void savesTheCellBeingTyped() {
        Driver user;
        user.openModel(org);
        user.press("Ctrl+4");
        user.type("acme");
        user.press("Ctrl+S");
        QCOMPARE(loadModel(pathOf(user)).model.entities[0].samples.size(), 1U);
    }

    void staysModifiedWhenASaveFails() {
        Driver user;
        user.openModel(org);
        user.fill("Name", "Team");
        user.workspace().file().save(user.scratch("no/such/folder.json"));
        user.settle();
        QVERIFY(user.notices().startsWith("Not saved."));
        QVERIFY(user.window().isWindowModified());
    }

    void noticesChangesOnDisk() {
        Driver user;
        user.openModel(org);
        user.press("Ctrl+S");
        QCOMPARE(user.notices(), "");
        for (const char* name : {"Outside", "Again"}) {
            writeFile(pathOf(user),
                      std::string(R"({"keyloom": 1, "entities": [{"name": ")") + name + R"("}]})");
            QTRY_VERIFY(user.notices().contains("changed by another program"));
            answer(user, "Cancel");
            user.press("Ctrl+S");
            user.click("Reload");
            COMPARE_TEXT(user.model().entities[0].name, name);
            QVERIFY(!user.window().isWindowModified());
        }
        user.press("Ctrl+Z");
        COMPARE_TEXT(user.model().entities[0].name, "Outside");
    }

    void recoversAfterACrash() {
        const QString left = gui::Recovery::root() + "/left";
        Driver user;
        user.openModel(org);
        const std::string path = pathOf(user);
        user.fill("Name", "Unsaved");
        QTRY_COMPARE(recoveryFolders().size(), 1);
        user.settle();
        QVERIFY(gui::Recovery::leftByCrashes().empty());
        // A crash leaves the folder, and a lock that nobody holds.
        const QString live = gui::Recovery::root() + '/' + recoveryFolders().first();
        QDir().mkpath(left);
        for (const QString& file : QDir(live).entryList({"*.json", "*.ini"}))
            QFile::copy(live + '/' + file, left + '/' + file);
        user.window().removeWorkspace(&user.workspace());

        user.window().files().recover();
        user.settle();
        COMPARE_TEXT(user.model().entities[0].name, "Unsaved");
        QVERIFY(user.window().isWindowModified());
        user.press("Ctrl+S");
        COMPARE_TEXT(loadModel(path).model.entities[0].name, "Unsaved");
        QTRY_VERIFY(recoveryFolders().isEmpty());
    }

    void opensDroppedFiles() {
        Driver user;
        QMimeData dropped;
        dropped.setUrls(
            {QUrl::fromLocalFile(gui::qs(sourcePath("resources/examples/hand-written-keys.keyloom.json")))});
        QDragEnterEvent enter({50, 200}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QApplication::sendEvent(user.window().windowHandle(), &enter);
        QDropEvent drop({50, 200}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
        QApplication::sendEvent(user.window().windowHandle(), &drop);
        user.settle();
        QCOMPARE(user.cells("Items", 2),
                 "ORG#Acme | METADATA#Acme\nORG#Acme | USER#Ada King\nORG#Acme | USER#Bo Lind");
    }

    void showsEveryNosqlistCase() {
        Driver user;
        const std::string path = user.scratch("tree.json").toStdString();
        const QStringList lines = gui::qs(readTextFile(sourcePath("tests/data/nosqlist-trees.jsonl")))
                                      .split('\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 60);
        for (const QString& line : lines) {
            const Value json = parseJson(line.toStdString());
            writeFile(path, toJson(json["input"]));
            user.open(path);
            const QAbstractItemModel& chart = *user.find<QTableView>("Entity chart").model();
            QCOMPARE(static_cast<std::size_t>(chart.rowCount()), json["chart"].count());
            for (int row = 0; row < chart.rowCount(); ++row)
                for (int column = 1; column < chart.columnCount(); ++column)
                    QCOMPARE(chart.index(row, column).data().toString(),
                             gui::qs(json["chart"][chart.index(row, 0).data().toString().toStdString()]
                                         [chart.headerData(column, Qt::Horizontal).toString().toStdString()]
                                             .bytes()));
            user.window().removeWorkspace(&user.workspace());
        }
    }

    void showsAndExportsEveryWorkbenchFile() {
        const std::vector<std::string> files = sharedFiles("real-files/workbench");
        if (files.empty())
            QSKIP("The real Workbench files are not beside the checkout.");
        Driver user;
        for (const std::string& file : files) {
            user.open(file);
            if (user.shows("Proposed entities"))
                user.click("Apply");
            const Value original = parseJson(readTextFile(file));
            std::size_t listed = 0;
            for (const ValueView table : original["DataModel"].elements()) {
                listed += table["TableData"].count();
                for (const ValueView facet : table["TableFacets"].elements())
                    listed += facet["TableData"].count();
            }
            const ItemStore& store = *user.document().store();
            QCOMPARE(store.itemCount() + store.tables()[0].refused().first, listed);
            for (int tab = user.find<QTabBar>("Tables and indexes").count(); tab > 0; --tab)
                user.press("Ctrl+]");
            QCOMPARE(static_cast<std::size_t>(user.find<QTableView>("Items").model()->rowCount()),
                     store.tables()[0].view(0).size());

            const QString exported = user.scratch("out.json");
            user.answerWithFile(exported);
            user.command("export workbench");
            QVERIFY2(equalValues(parseJson(readTextFile(exported.toStdString()))["DataModel"],
                                 original["DataModel"]),
                     file.c_str());
            QFile::remove(exported);
            user.window().removeWorkspace(&user.workspace());
        }
    }
};

KEYLOOM_TEST(DocumentsTest)
#include "documents_test.moc"
