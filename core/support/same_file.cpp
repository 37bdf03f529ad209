#include "core/support/same_file.h"

#include "core/support/error.h"

#include <QFileInfo>

namespace keyloom {

void refuseToReplace(const std::string& input, const std::string& output) {
    const QFileInfo source(QString::fromStdString(input));
    if (input != "-" && output != "-" && source.isFile() &&
        source == QFileInfo(QString::fromStdString(output)))
        throw Error(output, "this is the file being read, and it would be lost. Choose another output.");
}

} // namespace keyloom
