#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/same_file.h"

#include "tests/support/testing.h"

#include <QDir>
#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::testing;

class FilesTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void decodesMarkedText() {
        COMPARE_TEXT(decodeText("\xEF\xBB\xBFé"), "é");
        COMPARE_TEXT(decodeText(std::string("\xFF\xFEz\0\xE9\0", 6)), "zé");
        VERIFY_CONTAINS(errorOf([] { decodeText("one\ncaf\xE9!"); }), "line 2: this is not UTF-8");
    }

    void keepsTheOldFileWhenWritingFails() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("é.json").toStdString();
        writeFile(path, "old");
        const auto failHalfway = [](const Sink& sink) {
            sink("new");
            throw Error("stopped");
        };
        COMPARE_TEXT(errorOf([&] { writeFile(path, failHalfway); }), "stopped");
        COMPARE_TEXT(readTextFile(path), "old");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden).size(), 1);
    }

    void namesTheFileThatFails() {
        const QTemporaryDir folder;
        const std::string path = folder.filePath("none/a.json").toStdString();
        VERIFY_CONTAINS(errorOf([&] { readTextFile(path); }), path + ": can't be read");
        VERIFY_CONTAINS(errorOf([&] { writeFile(path, "x"); }), path + ": can't be written");
        VERIFY_CONTAINS(errorOf([&] { readTextFile(folder.path().toStdString()); }), "can't be read");
    }

    void refusesAHugeFileUnread() {
        const QTemporaryDir folder;
        QFile file(folder.filePath("huge.json"));
        QVERIFY(file.open(QIODevice::WriteOnly) && file.resize(qint64{600} << 20));
        VERIFY_CONTAINS(errorOf([&] { readTextFile(file.fileName().toStdString()); }), "limit of 512 MB");
    }

    void knowsOneFileByTwoPaths() {
        const QTemporaryDir folder;
        const std::string base = folder.path().toStdString();
        writeFile(base + "/a", "x");
        VERIFY_CONTAINS(errorOf([&] { refuseToReplace(base + "/a", base + "/./a"); }), "would be lost");
        COMPARE_TEXT(errorOf([&] { refuseToReplace(base + "/a", base + "/b"); }), "no error");
    }
};

KEYLOOM_TEST(FilesTest)
#include "files_test.moc"
