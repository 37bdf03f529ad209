#include "core/support/files.h"
#include "tests/gui/driver.h"

#include <QComboBox>
#include <QPushButton>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

void addEntities(Driver& user) {
    user.click("New model");
    user.click("+ Entity");
    user.type("User\t{username}");
    user.click("+ Entity");
    user.type("Org");
    user.click("+ Child");
    user.type("Repo\t{repoName}");
    user.click("+ Child");
    user.type("Issue");
    user.fill("Add an attribute", "title, status, openedAt\n");
    user.clickRow("Entity tree", "Repo");
    user.click("+ Child");
    user.type("Star\t{username}");
    user.choose("Add a parent on an index", "User");
}

void addPattern(Driver& user) {
    user.clickRow("Entity tree", "Issue");
    user.click("+ Access pattern");
    user.type("openIssues");
    user.fill("Given", "orgId, repoName");
    user.fill("Where", "status = 'open'");
    user.choose("Order by", "openedAt");
}

std::size_t findingCount(Driver& user) {
    return user.workspace().findings().entries().size();
}

} // namespace

/// The steps of docs/tutorial.md.
class TutorialTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void leadsToProvedPatternsAndCode() {
        Driver user;
        addEntities(user);
        const QString page = QString::fromStdString(readTextFile(sourcePath("docs/tutorial.md"))).remove('`');
        for (const QString& row : user.cells("Entity chart", 3).split('\n'))
            VERIFY_CONTAINS(page.toStdString(), "| " + row.toStdString() + " |");
        user.click("Generate samples");
        user.click("Generate");

        addPattern(user);
        QCOMPARE(findingCount(user), 2U);
        user.click("Design keys…");
        user.click("Apply");
        QCOMPARE(user.model().tables[0].indexes.size(), 1U);
        QCOMPARE(findingCount(user), 1U);

        user.press("F8");
        user.press("Alt+Return");
        user.click("Apply");
        QCOMPARE(user.document().history().undoText(), "Use flat keys");
        QCOMPARE(findingCount(user), 0U);

        user.clickRow("Access patterns", "openIssues");
        user.fill("Calls a month", "20M");
        VERIFY_CONTAINS(user.find<QPushButton>("Monthly cost").text().toStdString(), "a month");
        user.press("Ctrl+7");
        user.type("TypeScript");
        QCOMPARE(user.find<QComboBox>("Format").currentText(), "TypeScript Data Layer");
        user.answerWithFile(user.scratch("site.ts"));
        user.click("Save…");
        VERIFY_CONTAINS(readTextFile(user.scratch("site.ts").toStdString()), "openIssues");
    }
};

KEYLOOM_TEST(TutorialTest)
#include "tutorial_test.moc"
