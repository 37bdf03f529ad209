#include "app/gui/items/items_view.h"
#include "app/gui/items/samples_panel.h"
#include "tests/gui/driver.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QClipboard>
#include <QLabel>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

void openDesk(Driver& user) {
    user.open(sourcePath("resources/examples/support-desk.keyloom.json"));
    new QAbstractItemModelTester(user.find<QTableView>("Items").model(), &user.workspace());
}

QString currentCell(Driver& user, const QString& grid) {
    const QModelIndex cell = user.find<QTableView>(grid).currentIndex();
    return QString("%1,%2 %3").arg(cell.row()).arg(cell.column()).arg(cell.data().toString());
}

std::string sample(const Driver& user, std::size_t entity, std::size_t row, std::string_view field) {
    return user.model().entities[entity].samples[row][field].text();
}

} // namespace

class ItemViewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void showsEachItemsOwnAttributes() {
        Driver user;
        openDesk(user);
        QCOMPARE(user.cells("Items").section('\n', 0, 1),
                 "Org#acme | Org#acme | Acme Tools | enterprise | acme | Org\n"
                 "Org#acme | User#ada@acme.example | Ada | admin | acme | ada@acme.example | User");
        const PartitionSummary acme = user.workspace().samples().items().model().partition(3);
        QVERIFY(acme.rows == (RowRange{0, 6}));
        QCOMPARE(acme.bytes, 954U);
    }

    void movesTheSelectionWithAnEditedRow() {
        Driver user;
        openDesk(user);
        const Model before = user.model();
        user.choose("Tables and indexes", "GSI1");
        user.clickCell("Items", 0, 3);
        QCOMPARE(currentCell(user, "Items"), "0,3 closed");
        user.type("solved\n");
        QCOMPARE(currentCell(user, "Items"), "2,3 solved");
        Model expected = before;
        expected.entities[2].samples = before.entities[2].samples.withRecord(
            3, before.entities[2].samples[3].toValue().set("status", Value::string("solved")));
        QVERIFY(user.model() == expected);

        user.type("lost\n");
        QVERIFY(user.notices().contains("must be open, pending, solved or closed"));
        QVERIFY(user.model() == expected);
    }

    void editsOneRowOfAMergedPartition() {
        Driver user;
        openDesk(user);
        user.clickCell("Items", 4, 0);
        user.type("Org#zed\n");
        QCOMPARE(currentCell(user, "Items"), "8,0 Org#zed");
        QCOMPARE(user.cells("Items", 1).count("Org#acme"), 5);
    }

    void editsTheItemThatWasOpenedEvenIfRowsMove() {
        Driver user;
        openDesk(user);
        user.clickCell("Items", 6, 2);
        user.type("Birch Ltd");
        user.document().edit("Reorder", [](Model& model) { model.entities[1].prefix = "A"; });
        user.settle();
        user.press("Return");
        COMPARE_TEXT(sample(user, 0, 1, "orgName"), "Birch Ltd");
        COMPARE_TEXT(sample(user, 1, 2, "userName"), "Cy");
    }

    void linksTheSelection() {
        Driver user;
        openDesk(user);
        user.clickCell("Items", 2, 1);
        QCOMPARE(user.find<gui::RowList>("Entity tree").currentRow(), 3U);
        QCOMPARE(currentCell(user, "Entity chart"), "2,0 Ticket");
        user.press("Ctrl+4");
        QCOMPARE(currentCell(user, "Records"), "0,0 acme");
        user.press("Down");
        user.press("Ctrl+3");
        QCOMPARE(currentCell(user, "Items"), "5,1 User#bo@acme.example#Ticket#T-102");
        user.clickCell("Entity chart", 1, 0);
        QCOMPARE(user.find<gui::RowList>("Entity tree").currentRow(), 2U);
    }

    void filtersFindsAndCopies() {
        Driver user;
        openDesk(user);
        user.choose("Entity filter", "User");
        user.press("Ctrl+F");
        user.type("ADMIN");
        QCOMPARE(user.cells("Items", 2),
                 "Org#acme | User#ada@acme.example\nOrg#birch | User#cy@birch.example");
        user.clickCell("Items", 0, 2);
        user.press("Shift+Down");
        user.press("Shift+Right");
        user.press("Ctrl+C");
        QCOMPARE(QApplication::clipboard()->text(), "Ada\tadmin\nCy\tadmin\n");
    }

    void sortsAsDynamoDbDoesAndKeepsDuplicates() {
        Driver user;
        user.openModel(
            R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": {"name": "SK", "type": "N"}}],
            "entities": [{"name": "A", "keys": {"PK": "{p}", "SK": "{n}"}, "attributes": {"n": "number"}}],
            "samples": {"A": [{"p": "😀", "n": 1}, {"p": "～", "n": 10}, {"p": "～", "n": 9}, {"p": "～", "n": 9.0}]})");
        QCOMPARE(user.cells("Items", 2), "～ | 9\n～ | 9\n～ | 10\n😀 | 1");
        const QAbstractItemModel& items = *user.find<QTableView>("Items").model();
        QVERIFY(items.index(1, 1).data(Qt::ToolTipRole).toString().contains("same primary key"));
        QVERIFY(!items.index(2, 1).data(Qt::ToolTipRole).toString().contains("same primary key"));
    }

    void detailsNestedValues() {
        Driver user;
        user.openModel(
            R"("entities": [{"name": "A", "id": "{a}"}], "samples": {"A": [{"a": "1", "deep": {"list": [true, "<b>x"]}}]})");
        user.clickCell("Items", 0, 2);
        const QTreeWidgetItem* deep =
            user.find<QTreeWidget>("Item detail").findItems("deep", Qt::MatchExactly).value(0);
        QVERIFY(deep);
        QCOMPARE(deep->child(0)->child(1)->text(1), "<b>x");
    }

    void typesPastesAndDeletesRecords() {
        Driver user;
        openDesk(user);
        user.press("Ctrl+4");
        new QAbstractItemModelTester(user.find<QTableView>("Records").model(), &user.workspace());
        user.clickCell("Records", 2, 0);
        QApplication::clipboard()->setText("cedar\tCedar\tfree\r\ndune\t\"Dune\tInc\"\tgold\r\n");
        user.press("Ctrl+V");
        COMPARE_TEXT(sample(user, 0, 3, "orgName"), "Dune\tInc");
        user.clickCell("Records", 3, 2);
        QCOMPARE(user.find<QLabel>("Why this record is refused").text(),
                 R"(plan is "gold", but must be free or enterprise.)");
        user.press("Delete");
        QVERIFY(!user.model().entities[0].samples[3]["plan"]);
        user.press("Ctrl+Delete");
        user.fill("Add a column", "country\n");
        user.clickCell("Records", 0, 3);
        user.type("SE\n");
        QCOMPARE(user.cells("Records"),
                 "acme | Acme Tools | enterprise | SE\nbirch | Birch Books | free\ncedar | Cedar | free");
    }
};

KEYLOOM_TEST(ItemViewTest)
#include "item_view_test.moc"
