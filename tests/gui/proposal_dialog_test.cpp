#include "core/support/files.h"
#include "tests/gui/driver.h"

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string zoo = R"({"ModelName": "Zoo", "DataModel": [{"TableName": "Zoo",
    "KeyAttributes": {"PartitionKey": {"AttributeName": "PK"}, "SortKey": {"AttributeName": "SK"}},
    "GlobalSecondaryIndexes": [{"IndexName": "GSI1", "KeyAttributes": {"PartitionKey": {"AttributeName": "GSI1PK"}}}],
    "TableData": [{"PK": {"S": "PEN#1"}, "SK": {"S": "META"}, "GSI1PK": {"S": "PENS"}},
                  {"PK": {"S": "PEN#2"}, "SK": {"S": "META"}, "GSI1PK": {"S": "PENS"}},
                  {"PK": {"S": "PEN#3"}, "SK": {"S": "META"}},
                  {"PK": {"S": "PEN#1"}, "SK": {"S": "ANIMAL#7"}, "diet": {"S": "meat"}},
                  {"PK": {"S": "PEN#1"}, "SK": {"S": "ANIMAL#8"}, "diet": {"S": "hay"}}]}]})";

void openZoo(Driver& user) {
    const std::string path = user.scratch("zoo.json").toStdString();
    writeFile(path, zoo);
    user.open(path);
}

} // namespace

class ProposalDialogTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void showsTheProposalAndAppliesItAsOneStep() {
        Driver user;
        openZoo(user);
        QCOMPARE(user.find<QLabel>("What was found").text(), "Found 2 entities in 5 items; 1 stays literal.");
        QCOMPARE(user.cells("Proposed entities"), "Pen | 2 | PEN#{penId} | META | PENS\nAnimal | 2 | "
                                                  "PEN#{penId} | ANIMAL#{animalId}\nLiteral items | 1");
        QVERIFY(user.find<QListWidget>("Notes").item(0)->text().contains("PEN#3 / META. It lacks GSI1PK"));
        user.press("Down");
        QCOMPARE(user.cells("Example items"), "PEN#1 | ANIMAL#7 | meat\nPEN#1 | ANIMAL#8 | hay");
        user.press("Down");
        QVERIFY(user.cells("Example items").endsWith("missing from GSI1. | PEN#3 | META"));
        QVERIFY(user.model().entities.empty());

        user.press("Return");
        QCOMPARE(user.cells("Entity chart", 1), "Pen\nAnimal");
        QCOMPARE(user.document().store()->itemCount(), 5U);
        user.press("Ctrl+Z");
        QVERIFY(user.model().entities.empty() && user.model().tables[0].items.size() == 5);
    }

    void renamesMergesAndSplits() {
        Driver user;
        openZoo(user);
        user.clickCell("Proposed entities", 1, 0);
        user.fill("Entity name", "Beast\n");
        user.fill("Key part 1", "enclosure\n");
        QCOMPARE(user.cells("Proposed entities", 3),
                 "Pen | 2 | PEN#{enclosure}\nBeast | 2 | PEN#{enclosure}\nLiteral items | 1");
        user.choose("Split", "By diet");
        QCOMPARE(user.cells("Proposed entities", 2),
                 "Pen | 2\nMeatBeast | 1\nHayBeast | 1\nLiteral items | 1");
        user.choose("Merge With", "HayBeast");
        QCOMPARE(user.cells("Proposed entities", 2), "Pen | 2\nMeatBeast | 2\nLiteral items | 1");
        user.click("Undo Change");
        user.fill("Entity name", "Hunter");
        user.click("Apply");
        QCOMPARE(user.cells("Entity chart", 1), "Pen\nHunter\nHayBeast");
    }

    void saysWhyAChangeIsRefused() {
        Driver user;
        openZoo(user);
        user.fill("Entity name", "Animal");
        user.click("Apply");
        QVERIFY(user.find<QLabel>("Why it can't be changed").text().contains("Animal"));
        QCOMPARE(user.find<QLineEdit>("Entity name").text(), "Pen");
        user.choose("Split", "By key shape");
        QVERIFY(user.find<QLabel>("Why it can't be changed").text().contains("one shape"));
        QVERIFY(user.model().entities.empty());
    }

    void keepsTheItemsUntilAsked() {
        Driver user;
        openZoo(user);
        user.click("Keep Items as They Are");
        QVERIFY(user.model().entities.empty() && user.document().history().count() == 0);
        user.command("infer entities");
        user.click("Apply");
        QCOMPARE(user.model().entities.size(), 2U);
        user.command("infer entities");
        QCOMPARE(user.find<QLabel>("What was found").text(),
                 "Found no new entity in 1 item; 1 stays literal.");
        QVERIFY(!user.find("Apply").isEnabled());
    }
};

KEYLOOM_TEST(ProposalDialogTest)
#include "proposal_dialog_test.moc"
