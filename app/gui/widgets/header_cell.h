#pragma once

#include <QPainter>

namespace keyloom::gui {

QFont headerFont();
int headerHeight();
/// A heading that `continues` over the next column has no line at its right.
void paintHeaderCell(QPainter& painter, const QRect& rect, const QString& title, const QFont& font,
                     bool continues);

} // namespace keyloom::gui
