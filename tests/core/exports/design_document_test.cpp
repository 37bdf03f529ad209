#include "core/exports/document/blocks.h"
#include "core/formats/model_file.h"
#include "tests/core/exports/exporting.h"
#include "tests/support/programs.h"
#include "tests/support/random_models.h"

#include <QRegularExpression>
#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::document;
using namespace keyloom::testing;

namespace {

/// The names of the elements that open in it, each once.
QString tagsOf(const std::string& html) {
    QStringList tags;
    for (const QRegularExpressionMatch& match :
         QRegularExpression("<(\\w+)").globalMatch(QString::fromStdString(html)))
        tags << match.captured(1);
    tags.sort();
    tags.removeDuplicates();
    return tags.join(' ');
}

} // namespace

class DesignDocumentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void holdsEveryPartOfTheDesign() {
        const Model model = loadModel(sourcePath("resources/examples/support-desk.keyloom.json")).model;
        const std::string markdown = exportOf(model, "markdown").text;
        const std::string html = exportOf(model, "html").text;
        for (const char* part : {"Diagram", "Entity chart", "Access patterns", "Sample items", "Findings",
                                 "Cost", "getTicketsByUser", "proved", "Query SupportDesk",
                                 "User#ada@acme.example", "over-read", "a month"}) {
            VERIFY_CONTAINS(std::string_view{markdown}, part);
            VERIFY_CONTAINS(std::string_view{html}, part);
        }
        VERIFY_CONTAINS(std::string_view{markdown}, "```mermaid\nflowchart LR\n");
        VERIFY_CONTAINS(std::string_view{markdown}, "| **User** | `Org#{orgId}` | `User#{emailAddress}` |");
        VERIFY_CONTAINS(std::string_view{html},
                        R"(<code>User#<span class="hole">{emailAddress}</span></code>)");
        COMPARE_TEXT(exportOf(model, "html").text, html);
    }

    void keepsTextFromBecomingMarkdown() {
        const auto paragraph = [](const Text& text) { return toMarkdown({Paragraph{text}}); };
        COMPARE_TEXT(paragraph("# no heading"), "\\# no heading\n");
        COMPARE_TEXT(paragraph("1. no list"), "1\\. no list\n");
        COMPARE_TEXT(paragraph("1.5 stays"), "1.5 stays\n");
        COMPARE_TEXT(paragraph("![a](b) <i>"), "!\\[a\\](b) \\<i\\>\n");
        COMPARE_TEXT(paragraph({"a`b\n", Style::Code}), "a\\`b\\\\n\n");
        COMPARE_TEXT(toMarkdown({Heading{1, "C #"}}), "# C \\#\n");
        COMPARE_TEXT(toMarkdown({Grid{{"a|b"}, {{{{Text("{n|pad:6}", Style::Template), "next"}}}}}}),
                     "| a\\|b |\n| --- |\n| `{n\\|pad:6}`<br>next |\n");
        const std::string markdown = exportOf(awkwardModel(), "markdown").text;
        QVERIFY(!QString::fromStdString(markdown).contains(
            QRegularExpression(R"((?<!\\)</?(script|img|td|b>))")));
    }

    void chromiumFindsOnlyTheDocumentsOwnElements() {
        SKIP_WITHOUT("chromium");
        const QTemporaryDir folder;
        const std::string path = folder.filePath("design.html").toStdString();
        writeFile(path, exportOf(awkwardModel(), "html").text);
        const ProgramResult page = runProgram(
            "chromium",
            {"--headless", "--no-sandbox", "--disable-background-networking", "--disable-component-update",
             "--user-data-dir=" + folder.filePath("profile").toStdString(), "--dump-dom", "file://" + path});
        QCOMPARE(tagsOf(page.output),
                 "a body br code div figure g h1 h2 h3 head html main marker meta nav p path rect "
                 "span strong style svg table tbody td text th thead title tr tspan");
        VERIFY_CONTAINS(page.output, "<h1>2 &lt;script&gt;alert(1)&lt;/script&gt; ${odd} `shop`");
        QVERIFY(!QString::fromStdString(page.output)
                     .contains(QRegularExpression(R"(href="[^#]|url\([^#]|@import)")));
    }

    void describesHalfFinishedDesigns() {
        VERIFY_CONTAINS(exportOf({}, "markdown").text, "# DynamoDB design\n");
        const Model broken = modelOf(R"(
            "tables": [{"name": "x", "partitionKey": "", "indexes": [{"name": ""}]}],
            "entities": [{"name": "A", "id": "{"}, {"name": "A", "table": "gone", "copyOf": "A"}],
            "links": [{"name": "l", "parent": "A", "child": "Gone"}],
            "patterns": [{"name": "p", "returns": ["Gone"]}, {"name": "w", "put": "Gone"}])");
        VERIFY_CONTAINS(exportOf(broken, "markdown").text, "invalid-model");
        VERIFY_CONTAINS(exportOf(broken, "html").text, "no plan");
        for (std::uint32_t seed = 0; seed < 10; ++seed) {
            Dice dice(seed);
            VERIFY_CONTAINS(exportOf(randomModel(dice), "html").text, "</svg>");
        }
    }

    void showsAFewItemsOfEveryEntity() {
        Model model = modelOf(R"("entities": [{"name": "Many", "id": "{id}"}, {"name": "Rare", "id": "{id}"}],
                                 "samples": {"Rare": [{"id": "only"}]})");
        RecordSetBuilder many;
        for (int id = 0; id < 20'000; ++id)
            many.add(Value::map({{"id", Value::string(std::to_string(id))}}));
        model.entities[0].samples = many.finish();
        const std::string text = exportOf(model, "markdown").text;
        VERIFY_CONTAINS(std::string_view{text}, "21 of 20,001 items");
        VERIFY_CONTAINS(std::string_view{text}, "Rare#only");
    }
};

KEYLOOM_TEST(DesignDocumentTest)
#include "design_document_test.moc"
