#pragma once

#include <QPainter>

// The marks that every view draws the same way. Each takes its room from the edge of `area`.
namespace keyloom::gui {

constexpr int cellPadding = 9;

void drawEntityDot(QPainter& painter, QRect& area, const QColor& colour);
void drawIconLeft(QPainter& painter, QRect& area, const QIcon& icon);
void drawIconRight(QPainter& painter, QRect& area, const QIcon& icon);
/// One line, cut with an ellipsis, with `found` marked wherever it occurs.
void drawLine(QPainter& painter, QRect& area, const QString& text, const QFont& font, const QColor& colour,
              const QString& found = {});
/// In the key font, with its holes on chips.
void drawTemplate(QPainter& painter, QRect area, const QString& source, const QColor& colour);
/// Lines along a cell's right and bottom edges.
void drawCellBorder(QPainter& painter, const QRect& cell);
void drawFocusFrame(QPainter& painter, const QRect& cell);

/// Short enough to measure, with line breaks, tabs and spaces at the ends made visible.
QString oneLine(const QString& text);

struct TextSpan {
    int start = 0;
    int length = 0;
};
std::vector<TextSpan> holesIn(const QString& source);

} // namespace keyloom::gui
