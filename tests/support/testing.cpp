#include "tests/support/testing.h"

#include "core/model/model_json.h"
#include "core/support/error.h"
#include "tests/support/programs.h"

#include <QCoreApplication>
#include <QFileInfo>

#include <map>

namespace keyloom::testing {
namespace {

std::map<QString, TestFactory>& factories() {
    static std::map<QString, TestFactory> all;
    return all;
}

} // namespace

bool addTest(const char* file, TestFactory factory) {
    return factories().emplace(QFileInfo(file).baseName(), std::move(factory)).second;
}

int runTests(QStringList arguments) {
    // Property tests are seeded; set RC_PARAMS to try other seeds.
    if (!qEnvironmentVariableIsSet("RC_PARAMS"))
        qputenv("RC_PARAMS", "seed=1");
    const QString wanted = arguments.size() > 1 ? arguments.takeAt(1) : QString();
    if (!wanted.isEmpty() && !factories().contains(wanted)) {
        qCritical("There is no test %s.", qPrintable(wanted));
        return 1;
    }
    bool failed = false;
    for (const auto& [name, factory] : factories())
        if (wanted.isEmpty() || name == wanted)
            failed = QTest::qExec(factory().get(), arguments) != 0 || failed;
    return failed ? 1 : 0;
}

Model modelOf(std::string_view fields) {
    return parseModel(R"({"keyloom": 1, )" + std::string(fields) + '}').model;
}

std::string errorOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

ProgramResult runCli(const std::vector<std::string>& arguments, std::string_view input) {
    return runProgram(cliPath(), arguments, {.input = std::string(input)});
}

} // namespace keyloom::testing
