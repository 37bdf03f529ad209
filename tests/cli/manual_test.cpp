#include "core/support/files.h"
#include "tests/support/programs.h"

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

std::string example(const std::string& name) {
    return sourcePath("resources/examples/" + name + ".keyloom.json");
}

/// The files that the manual's commands speak of.
void furnish(const QDir& folder) {
    const auto path = [&](const char* name) { return folder.filePath(name).toStdString(); };
    const std::string desk = example("support-desk");
    writeFile(path("desk.keyloom.json"), readTextFile(desk));
    writeFile(path("old.keyloom.json"), readTextFile(desk));
    writeFile(path("shop.keyloom.json"), readTextFile(example("online-shop")));
    writeFile(path("brief.keyloom.json"),
              readTextFile(sourcePath("tests/data/briefs/online-shop.keyloom.json")));
    writeFile(path("tickets.csv"), "orgId,emailAddress,ticketId,subject,status,priority,openedAt\n"
                                   "acme,ada@acme.example,T-1,Help,open,1,2026-03-02T09:15:00Z\n");
    runCli({"export", desk, "--to", "cloudformation", "-o", path("template.yaml")});
    runCli({"export", desk, "--to", "s3-import", "-o", path("scan.json")});
    runCli({"export", example("online-shop"), "--to", "workbench", "-o", path("AnOnlineShop.json")});
    runCli({"generate", desk, "--items", "20", "-o", path("data")});
    QFile::link(QString::fromStdString(sourcePath("resources")), folder.filePath("resources"));
}

} // namespace

class ManualTest : public QObject {
    Q_OBJECT
private Q_SLOTS:
    void commandsWork_data() {
        QTest::addColumn<QString>("line");
        const QString root = QString::fromStdString(sourcePath(""));
        const QRegularExpression command(R"(\n {4}(?:build/bin/)?keyloom-cli ([^\n|]+))");
        for (const QFileInfo& page :
             QDir(root + "docs").entryInfoList({"*.md"}) + QDir(root).entryInfoList({"*.md"})) {
            const QString text =
                QString::fromStdString(readTextFile(page.filePath().toStdString())).replace("\\\n", "");
            for (const QRegularExpressionMatch& match : command.globalMatch(text))
                QTest::newRow(qPrintable(page.fileName() + ": " + match.captured(1))) << match.captured(1);
        }
    }

    /// A synopsis, or a command that would connect, is only held against the command's help.
    void commandsWork() {
        QFETCH(QString, line);
        std::vector<std::string> words;
        for (const QString& word : QProcess::splitCommand(line))
            words.push_back(word.toStdString());
        if (line.contains(QRegularExpression("^(deploy|verify|pull|migrate) | MODEL "))) {
            for (const QRegularExpressionMatch& flag : QRegularExpression("--[a-z-]+").globalMatch(line))
                VERIFY_CONTAINS(runCli({words.front(), "--help"}).output,
                                flag.captured().toStdString() + ' ');
            return;
        }
        const QTemporaryDir folder;
        furnish(folder.path());
        const ProgramResult result = runProgram(cliPath(), words, {.folder = folder.path().toStdString()});
        QVERIFY2(result.status == 0, result.errors.c_str());
    }
};

KEYLOOM_TEST(ManualTest)
#include "manual_test.moc"
