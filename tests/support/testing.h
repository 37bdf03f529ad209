#pragma once

#include "core/model/model.h"

#include <QTest>

#include <functional>

namespace keyloom::testing {

using TestFactory = std::function<std::unique_ptr<QObject>()>;
bool addTest(const char* file, TestFactory factory);
/// `program [NAME_test [Qt Test's arguments]]`; with no name, every test.
int runTests(QStringList arguments);

/// A path in the checkout.
std::string sourcePath(const std::string& relative);
/// The files in a folder of other people's files; none if that is absent.
std::vector<std::string> sharedFiles(const std::string& folder);

/// A model from the fields that follow its version: `"entities": […]`.
Model modelOf(std::string_view fields);
/// The message of the Error that `work` throws, or "no error".
std::string errorOf(const std::function<void()>& work);

struct ProgramResult {
    int status = 0;
    std::string output;
    std::string errors;
};
ProgramResult runCli(const std::vector<std::string>& arguments, std::string_view input = {});

} // namespace keyloom::testing

/// Registers the class under its file's name.
#define KEYLOOM_TEST(Class)                                                                                  \
    [[maybe_unused]] static const bool registered =                                                          \
        keyloom::testing::addTest(__FILE__, [] { return std::make_unique<Class>(); });

/// QCOMPARE for std::string, which Qt Test can't print.
#define COMPARE_TEXT(actual, expected)                                                                       \
    QCOMPARE(QString::fromStdString(std::string(actual)), QString::fromStdString(std::string(expected)))

#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const std::string whole(text);                                                                       \
        QVERIFY2(whole.find(part) != std::string::npos, whole.c_str());                                      \
    } while (false)
