#pragma once

#include "core/support/files.h"
#include "tests/gui/driver.h"

#include <QApplication>
#include <QDropEvent>
#include <QMimeData>

namespace keyloom::testing {

/// Writes a scratch file, and drops it on the window.
inline void drop(Driver& user, const QString& name, std::string_view content) {
    writeFile(user.scratch(name).toStdString(), content);
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(user.scratch(name))});
    QDragEnterEvent enter({5, 5}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QDropEvent release({5, 5}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(&user.window(), &enter);
    QApplication::sendEvent(&user.window(), &release);
    user.settle();
}

} // namespace keyloom::testing
