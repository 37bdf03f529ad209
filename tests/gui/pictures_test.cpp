#include "app/gui/pictures/picture.h"
#include "core/support/files.h"
#include "tests/gui/driver.h"

#include <QXmlStreamReader>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

const std::string desk = "resources/examples/support-desk.keyloom.json";

QByteArray exported(Driver& user, const QString& view, const QString& format) {
    QFile file(user.scratch("picture." + format.toLower()));
    user.answerWithFile(file.fileName());
    user.command(view + ": Export as " + format);
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    file.remove();
    return bytes;
}

/// Each followed by a bar, or the fault if it is not XML.
std::string textsIn(const QByteArray& svg) {
    QString texts;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd())
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
            texts += reader.readElementText() + '|';
    return (reader.hasError() ? reader.errorString() : texts).toStdString();
}

} // namespace

class PicturesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void writesEachViewInEachFormat() {
        Driver user;
        user.open(sourcePath(desk));
        for (const auto& [view, text] :
             {std::pair("Diagram", "getTicketsByUser|"), std::pair("Chart", "{openedAt}|"),
              std::pair("Items", "User#cy@birch.example#Ticket#T-103|")}) {
            VERIFY_CONTAINS(textsIn(exported(user, view, "SVG")), text);
            const QImage image = QImage::fromData(exported(user, view, "PNG"));
            QVERIFY(image.width() > 1000 && !image.allGray());
            const QByteArray pdf = exported(user, view, "PDF");
            QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/Count 1\n"));
        }
    }

    void leavesOutTheSelection() {
        Driver user;
        user.open(sourcePath(desk));
        for (const char* view : {"Diagram", "Chart", "Items"}) {
            user.clickRow("Entity tree", "Org");
            const QByteArray first = exported(user, view, "PNG");
            user.clickCell("Items", 2, 1);
            QVERIFY(!first.isEmpty() && exported(user, view, "PNG") == first);
        }
    }

    void saysWhereItemsAreCut() {
        Driver user;
        user.open(sourcePath(desk));
        user.press("Ctrl+G");
        user.type("2000\n");
        VERIFY_CONTAINS(textsIn(exported(user, "Items", "SVG")), "These are the first 300 of 2,000 items.");
        user.choose("Entity filter", "Org");
        VERIFY_CONTAINS(textsIn(exported(user, "Items", "SVG")), "|Filtered from 2,000 items.|");
    }

    void keepsUsersTextAsText() {
        Driver user;
        user.openModel(
            R"("entities": [{"name": "<b>\"A\"&\\N\u0001", "id": "{id}"}], "samples": {"<b>\"A\"&\\N\u0001": [{"id": "x"}]})");
        for (const char* view : {"Diagram", "Chart", "Items"})
            VERIFY_CONTAINS(textsIn(exported(user, view, "SVG")), R"(<b>"A"&\N)");
    }

    void keepsTheOldFileWhenCancelled() {
        const Driver user;
        const std::string path = user.scratch("old.png").toStdString();
        writeFile(path, "old");
        Task task;
        const gui::Picture picture{{10, 10}, [](QPainter&, Task& each) { each.cancel(); }};
        QVERIFY_THROWS_EXCEPTION(Cancelled, gui::writePicture(picture, gui::PictureFormat::Png, path, task));
        COMPARE_TEXT(readTextFile(path), "old");
    }

    void scalesDownAPictureThatIsTooLong() {
        const Driver user;
        Task task;
        gui::writePicture({{100, 64000}, [](QPainter&, Task&) {}}, gui::PictureFormat::Png,
                          user.scratch("long.png").toStdString(), task);
        QCOMPARE(QImage(user.scratch("long.png")).size(), QSize(50, 32000));
    }
};

KEYLOOM_TEST(PicturesTest)
#include "pictures_test.moc"
