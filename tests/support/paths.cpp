#include "tests/support/testing.h"

#include <QDir>

// Only this file knows where the checkout is, so the compiler cache serves the others anywhere.
namespace keyloom::testing {

std::string sourcePath(const std::string& relative) {
    return KEYLOOM_SOURCE_DIR "/" + relative;
}

std::vector<std::string> sharedFiles(const std::string& folder) {
    std::vector<std::string> paths;
    for (const QFileInfo& file :
         QDir(QString::fromStdString(KEYLOOM_SHARED_DIR "/" + folder)).entryInfoList(QDir::Files))
        paths.push_back(file.filePath().toStdString());
    return paths;
}

} // namespace keyloom::testing
