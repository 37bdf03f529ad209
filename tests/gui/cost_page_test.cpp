#include "app/gui/cost/costs.h"
#include "tests/gui/driver.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QLabel>
#include <QPushButton>
#include <QTreeView>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

/// $1 of storage, $1 of reads and $5 of writes.
constexpr std::string_view documents = R"("tables": [{"name": "App", "partitionKey": "PK", "sortKey": "SK"}],
    "entities": [{"name": "Doc", "id": "{id}", "count": 1048576, "itemBytes": 3996}, {"name": "Note", "id": "{noteId}", "count": 0}],
    "patterns": [{"name": "get", "returns": ["Doc"], "given": ["id"], "perMonth": 16000000},
                 {"name": "add", "put": "Doc", "perMonth": 2000000}, {"name": "jot", "put": "Note"}])";

QString monthly(Driver& user) {
    return user.find<QPushButton>("Monthly cost").text();
}

QString label(Driver& user, const QString& objectName) {
    return user.workspace().findChild<QLabel*>(objectName)->text();
}

QModelIndex rowStarting(const QTreeView& view, const QString& text, const QModelIndex& parent = {}) {
    return view.model()->match(view.model()->index(0, 0, parent), Qt::DisplayRole, text).value(0);
}

QString cellsOf(const QModelIndex& row) {
    QStringList cells;
    for (int column = 0; column < row.model()->columnCount(); ++column)
        cells << row.siblingAtColumn(column).data().toString();
    return cells.join('|');
}

void clickOn(Driver& user, QTreeView& view, const QModelIndex& index) {
    QVERIFY(index.isValid());
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
    user.settle();
}

QTreeView& showPatterns(Driver& user) {
    user.press("Ctrl+6");
    user.choose("Cost views", "Patterns");
    auto& view = user.find<QTreeView>("Cost by pattern");
    new QAbstractItemModelTester(view.model(), &view);
    return view;
}

} // namespace

class CostPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void leadsFromAnEmptyBillToTheWorkload() {
        Driver user;
        user.openModel(
            R"("entities": [{"name": "Note", "id": "{noteId}"}], "patterns": [{"name": "jot", "put": "Note"}])");
        user.press("Ctrl+6");
        user.click("Enter the calls a month");
        QVERIFY(user.shows("Cost by pattern"));
    }

    void cleanup() { gui::savePrices(cost::Prices::bundled()); }

    void theStatusBarFollowsTheModelAndLeadsToTheBill() {
        Driver user;
        user.openModel(R"("entities": [{"name": "Doc", "id": "{id}", "itemBytes": 3996}])");
        QVERIFY(!user.shows("Monthly cost"));
        user.fill("Items in production", "1048576");
        QCOMPARE(monthly(user), "about $1.00 a month");
        user.click("Monthly cost");
        QCOMPARE(label(user, "On demand"), "$1.00");
        user.press("Ctrl+Z");
        QVERIFY(!user.shows("Monthly cost"));
        QVERIFY(label(user, "billCaveats").startsWith("There is no workload yet."));
    }

    void saysWhichModeIsCheaperAndSwitchesToIt() {
        Driver user;
        user.openModel(documents);
        user.press("Ctrl+6");
        QCOMPARE(label(user, "On demand"), "$7.00");
        QVERIFY(
            label(user, "billingVerdict").startsWith("Provisioned is cheaper by $3.72 for steady traffic"));
        user.click("Bill provisioned");
        QCOMPARE(monthly(user), "about $3.28 a month");
        user.press("Ctrl+Z");
        QCOMPARE(monthly(user), "about $7.00 a month");
    }

    void aBarOpensItsArithmetic() {
        Driver user;
        user.openModel(documents);
        user.press("Ctrl+6");
        QWidget& plot = user.find("Plot of cost by pattern");
        QCOMPARE(plot.accessibleDescription(),
                 "add: $5.00 (writes $5.00). get: $1.00 (reads $1.00). Storage: $1.00 (storage $1.00).");
        plot.setFocus();
        user.press("Down");
        user.press("Return");
        const auto& view = user.find<QTreeView>("Cost by pattern");
        QVERIFY(view.isExpanded(rowStarting(view, "get")));
        QVERIFY(user.document().subject() == Subject::ofPattern("get"));
    }

    void aRowSelectsItsPatternAndAnInputLeadsToItsField() {
        Driver user;
        user.openModel(documents);
        QTreeView& view = showPatterns(user);
        clickOn(user, view, rowStarting(view, "add"));
        QVERIFY(user.document().subject() == Subject::ofPattern("add"));
        QVERIFY(rowStarting(view, "Peak", rowStarting(view, "add")).data().toString().endsWith("(assumed)"));
        clickOn(user, view, rowStarting(view, "Doc item", rowStarting(view, "add")));
        user.type("900");
        QCOMPARE(cellsOf(rowStarting(view, "add")), "add|2,000,000||1|$1.25");
        QVERIFY(view.isExpanded(rowStarting(view, "add")));

        clickOn(user, view, rowStarting(view, "jot").siblingAtColumn(1));
        user.type("8M");
        QCOMPARE(cellsOf(rowStarting(view, "jot")), "jot|8,000,000||1|≈ $5.00");
        user.clickRow("Access patterns", "get");
        QCOMPARE(view.currentIndex(), rowStarting(view, "get"));
        user.command("delete");
        QCOMPARE(view.model()->rowCount(), 4);
    }

    void everyInputHasAFieldInTheInspector() {
        Driver user;
        user.openModel(
            R"("entities": [{"name": "Org", "id": "{org}", "count": 5, "attributes": {"org": {"hottestShare": 0.5}}},
            {"name": "User", "id": "{user}", "attributes": {"role": "string"}}, {"name": "Card", "id": "{org}#{user}", "copyOf": "User"}],
            "links": [{"name": "users", "parent": "Org", "child": "User"}],
            "patterns": [{"name": "byRole", "returns": ["User"], "given": ["org", "role"]}, {"name": "join", "put": "User", "times": 2, "perMonth": 9}])");
        user.press("Ctrl+6");
        QSet<QString> fields;
        for (const auto& [tab, name] :
             {std::pair("Patterns", "Cost by pattern"), {"Partitions", "Partitions"}}) {
            user.choose("Cost views", tab);
            auto& view = user.find<QTreeView>(name);
            for (int row = 0; row < view.model()->rowCount(); ++row)
                view.expand(view.model()->index(row, 0));
            for (QModelIndex index = view.model()->index(0, 0); index.isValid();
                 index = view.indexBelow(index)) {
                if (!index.parent().isValid())
                    continue;
                view.setFocus();
                view.setCurrentIndex(index);
                QTest::keyClick(&view, Qt::Key_Return);
                fields << QApplication::focusWidget()->accessibleName();
            }
        }
        for (const char* field : {"Calls a month", "Calls a second at peak", "Items a call", "Transaction",
                                  "Items in production", "Bytes per item", "Children per parent",
                                  "Distinct values in production", "Busiest value's share of traffic"})
            QVERIFY2(fields.contains(field), field);
    }

    void plotsAHotPartitionUntilItIsSharded() {
        Driver user;
        user.openModel(
            R"("entities": [{"name": "Job", "count": 1000, "itemBytes": 924, "keys": {"PK": "Queue", "SK": "{jobId}"}}],
            "patterns": [{"name": "enqueue", "put": "Job", "peakPerSecond": 3000}])");
        user.press("Ctrl+6");
        user.choose("Cost views", "Partitions");
        QCOMPARE(user.find("Plot of partition traffic").accessibleDescription(),
                 "Queue in App: 300% (0 of 3,000 read units and 3,000 of 1,000 write units a second), past "
                 "the limit.");
        QVERIFY(user.find("Plot of partition sizes")
                    .accessibleDescription()
                    .startsWith("Queue in App: 1,000 KB"));
        user.document().edit("Shard", [](Model& model) {
            model.entities[0].keys[0].content[0].text = "Queue#{jobId|shard:8}";
        });
        user.settle();
        QVERIFY(user.find("Plot of partition traffic")
                    .accessibleDescription()
                    .startsWith("Queue#{jobId|shard:8} in App: 37.5%"));
    }

    void comparesWithAnOpenModelAFileAndItself() {
        const std::string once = sourcePath("resources/examples/profile-once.keyloom.json");
        Driver user;
        user.open(once);
        gui::Workspace* other = &user.workspace();
        user.open(sourcePath("resources/examples/profile-copied.keyloom.json"));
        user.command("compare cost");
        user.choose("Compare with", "One profile");
        const auto& view = user.find<QTreeView>("Both bills");
        QCOMPARE(cellsOf(rowStarting(view, "Total")), "Total|$1.94|$1.89|−$0.04");
        QVERIFY(user.find("Break-even plot")
                    .accessibleDescription()
                    .startsWith("They break even at 66,472 updateProfile"));
        user.choose("Pattern to vary", "book");
        QCOMPARE(label(user, "breakEvenVerdict"), "One profile is cheaper at any rate of book.");

        user.window().removeWorkspace(other);
        user.clickRow("Access patterns", "updateProfile");
        user.fill("Calls a month", "0");
        QCOMPARE(
            label(user, "comparisonVerdict"),
            "Copied profile is cheaper by $0.15 a month, or 7.69%. The workloads differ in updateProfile.");
        user.choose("Compare with", "This design as it is now");
        QCOMPARE(label(user, "comparisonVerdict"), "Both cost $1.75 a month.");
        user.answerWithFile(QString::fromStdString(once));
        user.choose("Compare with", "A file…");
        QCOMPARE(cellsOf(rowStarting(view, "Total")), "Total|$1.75|$1.89|+$0.15");
    }

    void takesOtherPricesForEveryModel() {
        Driver user;
        user.openModel(documents);
        user.command("prices");
        user.fill("A GB stored for a month", "free\n");
        QVERIFY(QApplication::activeModalWidget()
                    ->findChild<QLabel*>("priceError")
                    ->text()
                    .contains("free is not a price"));
        user.fill("A GB stored for a month", "2.5\n");
        QCOMPARE(monthly(user), "about $16 a month");
        user.openModel(documents);
        QCOMPARE(monthly(user), "about $16 a month");
        user.press("Ctrl+6");
        QVERIFY(label(user, "billingVerdict").contains("your own us-east-1 prices"));
        user.click("Prices…");
        user.click("Reset");
        user.click("Use these prices");
        QCOMPARE(monthly(user), "about $7.00 a month");
    }
};

KEYLOOM_TEST(CostPageTest)
#include "cost_page_test.moc"
