#include "core/support/files.h"
#include "tests/support/programs.h"

#include <QTemporaryDir>

using namespace keyloom;
using namespace keyloom::testing;

namespace {

std::string codeInManual(const QString& language) {
    return QString::fromStdString(readTextFile(sourcePath("docs/installing.md")))
        .section("```" + language + '\n', 1)
        .section("```", 0, 0)
        .toStdString();
}

} // namespace

class InstallTest : public QObject {
    Q_OBJECT

    std::string path(const std::string& relative) const {
        return m_prefix.path().toStdString() + '/' + relative;
    }

    std::string completionsOf(const std::vector<std::string>& words) const {
        std::vector<std::string> arguments{
            "-c",
            R"(source "$0"; COMP_WORDS=(keyloom-cli "$@"); COMP_CWORD=$#; _keyloom_cli; echo -n "${COMPREPLY[*]}")",
            path("share/bash-completion/completions/keyloom-cli")};
        arguments.insert(arguments.end(), words.begin(), words.end());
        return runProgram("bash", arguments).output;
    }

    QTemporaryDir m_prefix;

private Q_SLOTS:
    void initTestCase() {
        const std::string build = QCoreApplication::applicationDirPath().toStdString() + "/..";
        const ProgramResult installed = runProgram("cmake", {"--install", build, "--prefix", path("")});
        QVERIFY2(installed.status == 0, installed.errors.c_str());
    }

    void worksAwayFromTheCheckout() {
        const ProgramResult result =
            runProgram(path("bin/keyloom-cli"), {"chart", "share/keyloom/examples/support-desk.keyloom.json"},
                       {.folder = path("")});
        VERIFY_CONTAINS(result.output + result.errors, "User#{emailAddress}#Ticket#{ticketId}");
        VERIFY_CONTAINS(runProgram(path("bin/keyloom"), {"--version"},
                                   {.environment = {{"QT_QPA_PLATFORM", "offscreen"}}})
                            .output,
                        KEYLOOM_VERSION);
    }

    void commandLineLinksNoGuiLibrary() {
        SKIP_WITHOUT("ldd");
        const std::string libraries = runProgram("ldd", {path("bin/keyloom-cli")}).output;
        QVERIFY(libraries.find("libQt6Core") != std::string::npos);
        for (const char* gui : {"Qt6Gui", "Qt6Widgets", "libX11", "libGL", "cairo", "pango"})
            QVERIFY2(libraries.find(gui) == std::string::npos, gui);
    }

    void manualPageHasEachOption() {
        const std::string page = path("share/man/man1/keyloom-cli.1");
        VERIFY_CONTAINS(readTextFile(page), ".SS \\&import FILE\n");
        VERIFY_CONTAINS(readTextFile(page), R"(\fB\&\-o, \-\-output VALUE\fR)");
        VERIFY_CONTAINS(readTextFile(page), R"(\fB\&\-\-fix\fR)");
    }

    void bashCompletes() {
        SKIP_WITHOUT("bash");
        COMPARE_TEXT(completionsOf({"tra"}), "transform");
        COMPARE_TEXT(completionsOf({"transform", "model.json", "--ent"}), "--entity");
        COMPARE_TEXT(completionsOf({"check", "--format", "s"}), "sarif");
        COMPARE_TEXT(completionsOf({"check", ""}), "");
    }

    void libraryExampleBuilds() {
        writeFile(path("CMakeLists.txt"), codeInManual("cmake"));
        writeFile(path("keys.cpp"), codeInManual("cpp"));
        for (const std::vector<std::string>& arguments :
             {std::vector<std::string>{"-S", ".", "-B", "build", "-GNinja",
                                       "-DCMAKE_PREFIX_PATH=" + path("")},
              std::vector<std::string>{"--build", "build"}}) {
            const ProgramResult step = runProgram("cmake", arguments, {.folder = path("")});
            QVERIFY2(step.status == 0, (step.output + step.errors).c_str());
        }
        COMPARE_TEXT(
            runProgram(path("build/keys"), {path("share/keyloom/examples/support-desk.keyloom.json")}).output,
            "Org Org#{orgId}\nUser Org#{orgId}\nTicket Org#{orgId}\n");
    }
};

KEYLOOM_TEST(InstallTest)
#include "install_test.moc"
