#include "app/gui/widgets/header_cell.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/theme.h"

namespace keyloom::gui {

QFont headerFont() {
    QFont font = smallFont();
    font.setWeight(QFont::DemiBold);
    return font;
}

int headerHeight() {
    return QFontMetrics(headerFont()).height() + 11;
}

void paintHeaderCell(QPainter& painter, const QRect& rect, const QString& title, const QFont& font,
                     bool continues) {
    painter.fillRect(rect, theme().chrome);
    drawCellBorder(painter, rect.adjusted(0, 0, continues ? 1 : 0, 0));
    QRect area = rect.adjusted(cellPadding, 0, -2, 0);
    drawLine(painter, area, title, font, theme().muted);
}

} // namespace keyloom::gui
