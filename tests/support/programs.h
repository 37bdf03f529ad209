#pragma once

#include "tests/support/testing.h"

#include <QProcessEnvironment>

#include <map>

// Running Keyloom's command line, and the outside tools that judge its output.
namespace keyloom::testing {

/// Why a test that needs these programs must be skipped, or empty if all are on the PATH.
std::string whyMissing(const std::vector<std::string>& programs);

std::string cliPath();
/// The folder that `tsc` is installed in, which holds the other packages of tests/tools/package.json.
std::string nodeModules();

/// Without the user's AWS settings or proxies: dummy keys, no metadata service and no usage reports.
QProcessEnvironment closedEnvironment();

struct RunOptions {
    std::string input;
    std::string folder;
    /// Changes to the closed environment. An empty value removes the variable.
    std::map<std::string, std::string> environment;
};
/// The status is -1 if it crashed or did not start.
ProgramResult runProgram(const std::string& program, const std::vector<std::string>& arguments,
                         const RunOptions& options = {});

} // namespace keyloom::testing

#define SKIP_WITHOUT(...)                                                                                    \
    do {                                                                                                     \
        if (const std::string why = keyloom::testing::whyMissing({__VA_ARGS__}); !why.empty())               \
            QSKIP(why.c_str());                                                                              \
    } while (false)
