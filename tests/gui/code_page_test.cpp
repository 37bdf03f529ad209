#include "app/gui/code/code_view.h"
#include "app/gui/cost/costs.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "tests/gui/driver.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QScrollBar>
#include <QTextBlock>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

void openCode(Driver& user, const std::string& model = "resources/examples/support-desk.keyloom.json") {
    user.open(sourcePath(model));
    user.press("Ctrl+7");
}

QComboBox& formats(Driver& user) {
    return user.find<QComboBox>("Format");
}

/// With the arrow keys, which step over the lines between groups.
void chooseFormat(Driver& user, const QString& id) {
    user.press("Ctrl+7");
    user.press("Home");
    for (std::size_t step = 0; step < exportFormats().size() && formats(user).currentData() != id; ++step)
        user.press("Down");
}

QPlainTextEdit& view(Driver& user) {
    return user.find<QPlainTextEdit>("Code preview");
}

std::string code(Driver& user) {
    return view(user).toPlainText().toStdString();
}

/// Each token after a letter for its kind: comment, name, string, keyword or value.
QString marked(const QString& text, Language language) {
    QStringList parts;
    for (const gui::Token& token : gui::tokensOf(text, language, Task::unwatched()))
        parts << QString("%1:%2").arg(QString("cnskv")[static_cast<int>(token.kind)],
                                      text.mid(token.start, token.length));
    return parts.join(' ');
}

} // namespace

class CodePageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { gui::savePrices(cost::Prices::bundled()); }

    void pricesTheDocumentAsTheCostTabDoes() {
        Driver user;
        user.openModel(R"("entities": [{"name": "Doc", "id": "{id}", "itemBytes": 3996, "count": 1048576}])");
        chooseFormat(user, "markdown");
        VERIFY_CONTAINS(code(user), "$1.00");
        user.command("prices");
        user.fill("A GB stored for a month", "2.5\n");
        VERIFY_CONTAINS(code(user), "$10.00");
    }

    void previewsEveryFormat() {
        Driver user;
        openCode(user);
        user.press("Home");
        for (const ExportFormat& format : exportFormats()) {
            QCOMPARE(formats(user).currentText(), gui::qs(format.title));
            VERIFY_CONTAINS(code(user), "PK");
            user.press("Down");
        }
    }

    void followsEditsAndKeepsItsPlace() {
        Driver user;
        openCode(user);
        chooseFormat(user, "markdown");
        user.click("Code preview");
        user.press("PgDown");
        user.press("PgDown");
        const int place = view(user).verticalScrollBar()->value();
        QVERIFY(place > 10);
        user.clickRow("Entity tree", "Ticket");
        user.fill("Name", "Case");
        VERIFY_CONTAINS(code(user), "### Case\n");
        QCOMPARE(view(user).verticalScrollBar()->value(), place);
        chooseFormat(user, "html");
        QCOMPARE(view(user).verticalScrollBar()->value(), 0);
    }

    void saysWhyThereIsNoCode() {
        Driver user;
        user.openModel(R"("tables": [{"name": "<b>", "partitionKey": "PK", "ttlAttribute": "expires"}])");
        chooseFormat(user, "create-table");
        VERIFY_CONTAINS(user.find<QLabel>("Why there is no code").text().toStdString(), "<b> is not a name");
        QVERIFY(!user.find("Copy the code").isEnabled());
        user.clickRow("Entity tree", "<b>");
        user.fill("Name", "Mended");
        VERIFY_CONTAINS(code(user), R"("TableName": "Mended")");
        VERIFY_CONTAINS(user.notices().toStdString(), "CreateTable can't set a time to live");
    }

    void followsTheSelectedPatternAndItsValues() {
        Driver user;
        openCode(user);
        chooseFormat(user, "partiql");
        user.clickRow("Access patterns", "ticketsByStatus");
        user.fill("orgId", "birch");
        VERIFY_CONTAINS(code(user), "'Status#birch#");
        user.choose("Pattern to export", "closeTicket");
        VERIFY_CONTAINS(code(user), "UPDATE \"SupportDesk\"");
        QVERIFY(user.document().subject() == Subject::ofPattern("closeTicket"));
    }

    void choosesATable() {
        Driver user;
        openCode(user, "tests/data/exports/awkward.keyloom.json");
        chooseFormat(user, "s3-import");
        user.choose("Table to export", "2024");
        VERIFY_CONTAINS(code(user), "literal");
    }

    void copiesAndSavesMoreThanItShows() {
        Driver user;
        std::string notes = R"({"id": "0"})";
        for (int id = 1; id < 3000; ++id)
            notes += R"(, {"id": ")" + std::to_string(id) + "\"}";
        user.openModel(R"("entities": [{"name": "Note", "id": "{id}"}], "samples": {"Note": [)" + notes +
                       "]}");
        chooseFormat(user, "s3-import");
        QCOMPARE(std::ranges::count(code(user), '\n'), 1000);
        VERIFY_CONTAINS(user.notices().toStdString(), "Copy and Save take it all");
        user.click("Copy the code");
        QCOMPARE(QApplication::clipboard()->text().count('\n'), 3000);
        user.answerWithFile(user.scratch("notes.json"));
        user.click("Save the code");
        QCOMPARE(gui::qs(readTextFile(user.scratch("notes.json").toStdString())),
                 QApplication::clipboard()->text());
    }

    void exportsTheSelectedPatternFromTheMenu() {
        Driver user;
        user.open(sourcePath("resources/examples/support-desk.keyloom.json"));
        user.clickRow("Access patterns", "getOrg");
        user.answerWithFile(user.scratch("get.sh"));
        user.command("export aws cli");
        VERIFY_CONTAINS(readTextFile(user.scratch("get.sh").toStdString()), "aws dynamodb get-item");
    }

    void doesNoWorkWhileHidden() {
        Driver user;
        openCode(user);
        chooseFormat(user, "markdown");
        const QPlainTextEdit& hidden = view(user);
        user.press("Ctrl+2");
        user.clickRow("Entity tree", "Ticket");
        user.fill("Name", "Case");
        QVERIFY(!hidden.toPlainText().contains("### Case"));
        user.press("Ctrl+7");
        QVERIFY(hidden.toPlainText().contains("### Case"));
    }

    void coloursFollowTheTheme() {
        Driver user;
        openCode(user);
        chooseFormat(user, "terraform");
        for (const auto appearance : {gui::Appearance::Dark, gui::Appearance::Light}) {
            gui::applyAppearance(appearance);
            view(user).grab();
            QCOMPARE(
                view(user).document()->firstBlock().layout()->formats().value(0).format.foreground().color(),
                gui::theme().muted);
        }
    }

    void findsTokens() {
        QCOMPARE(marked(R"({"a\"": "b", "c": -1.5e3, "d": null})", Language::Json),
                 R"(n:"a\"" s:"b" n:"c" v:-1.5e3 n:"d" v:null)");
        QCOMPARE(marked("Type: AWS::A # x\n- Name: \"# no\"", Language::Yaml),
                 R"(n:Type c:# x n:Name s:"# no")");
        QCOMPARE(marked("/* a\nb */ const x = a.new + 'if//';", Language::TypeScript),
                 "c:/* a\nb */ k:const s:'if//'");
        QCOMPARE(marked("\"\"\"a\n# b\"\"\" if None", Language::Python), "s:\"\"\"a\n# b\"\"\" k:if v:None");
        QCOMPARE(marked(R"(--key 'it'\''s')", Language::Shell), R"(s:'it' c:\' s:'s')");
    }
};

KEYLOOM_TEST(CodePageTest)
#include "code_page_test.moc"
