#pragma once

#include "core/support/task.h"

#include <QPainter>

namespace keyloom::gui {

/// Something to draw whole, in the window's pixels and colours. Any thread may paint it.
struct Picture {
    QSize size;
    std::function<void(QPainter&, Task&)> paint;
};

enum class PictureFormat { Svg, Png, Pdf };

/// Replaces the file atomically. A PNG has two pixels for each of the picture's, and a PDF is one page; both
/// are scaled down where they would be too large for other programs to open.
void writePicture(const Picture& picture, PictureFormat format, const std::string& path, Task& task);

} // namespace keyloom::gui
