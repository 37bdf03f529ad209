#include "core/dynamo/json.h"
#include "core/dynamo/semantics.h"
#include "core/formats/model_file.h"
#include "core/store/item_store.h"
#include "core/support/files.h"
#include "tests/support/testing.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

QString textOf(const QString& path) {
    return QString::fromStdString(readTextFile(path.toStdString()));
}

QStringList captures(const QString& text, const char* pattern) {
    QStringList found;
    for (const QRegularExpressionMatch& match : QRegularExpression(pattern).globalMatch(text))
        found << match.captured(1);
    return found;
}

} // namespace

class PromisesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void opensEveryReleasedFormatWhole() {
        const std::string path = sourcePath("tests/data/released/format-1.keyloom.json");
        const LoadedModel loaded = loadModel(path);
        QVERIFY(loaded.warnings.empty());
        QVERIFY(equalValues(modelToJson(loaded.model), parseJson(readTextFile(path))));
        const ItemStore store(loaded.model);
        QCOMPARE(store.itemCount(), 4U);
        COMPARE_TEXT(toJson(store.tables()[0].item(store.tables()[0].view(1).at(0))["G2"]), "1772359200");
    }

    void includesFlowOneWay() {
        const QString root = QString::fromStdString(sourcePath("core/"));
        const QString table =
            textOf(root + "../docs/architecture.md").section("| `core/` |", 1).section("\n\n", 0, 0);
        const QStringList stages = captures(table, R"((?:\n\| |`, )`([a-z]+)(?=`))");
        for (QDirIterator files(root, {"*.h", "*.cpp"}, QDir::Files, QDirIterator::Subdirectories);
             files.hasNext();) {
            const QString path = files.next();
            const auto stage = stages.indexOf(path.mid(root.size()).section('/', 0, 0));
            QVERIFY2(stage >= 0, qPrintable(path));
            for (const QString& included : captures(textOf(path), R"(#include "(?:core/)?([a-z]+)/)"))
                QVERIFY2(stages.mid(0, stage + 1).contains(included),
                         qPrintable(path + " includes " + included));
        }
    }

    void docsLinkToWhatExists() {
        const QString root = QString::fromStdString(sourcePath(""));
        const QFileInfoList pages =
            QDir(root + "docs").entryInfoList({"*.md"}) + QDir(root).entryInfoList({"*.md"});
        for (const QFileInfo& page : pages)
            for (const QString& target : captures(textOf(page.filePath()), R"(\]\((?!https:)([^)#]+))"))
                QVERIFY2(page.dir().exists(target), qPrintable(page.fileName() + " links to " + target));
    }
};

KEYLOOM_TEST(PromisesTest)
#include "promises_test.moc"
