#include "app/gui/diagram/diagram_cards.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"

namespace keyloom::gui {
namespace {

using Kind = Subject::Kind;

constexpr int padding = 9;
constexpr int dotRoom = 15;
constexpr int widest = 340;
constexpr int widthStep = 16;
/// Attributes are cut short rather than widen a card past this.
constexpr int mostForDetail = 150;

QFont titleFont() {
    QFont font = valueFont();
    font.setWeight(QFont::DemiBold);
    return font;
}

int widthOf(const std::string& text, const QFont& font) {
    return text.empty() ? 0 : QFontMetrics(font).horizontalAdvance(oneLine(qs(text))) + 2;
}

int lineHeight() {
    return QFontMetrics(valueFont()).height() + 3;
}

void paintText(QPainter& painter, const QRect& box, const DiagramNode& node, const QColor& colour) {
    const QString name = qs(node.subject.name);
    const int lines = node.subject.kind == Kind::Table ? 1 : node.subject.kind == Kind::Link ? 2 : 3;
    const int height = (box.height() - 8) / lines;
    const auto lineAt = [&](int line) {
        return QRect(box.left() + padding, box.top() + 4 + line * height, box.width() - 2 * padding, height);
    };
    QRect first = lineAt(0);
    QRect last = lineAt(lines - 1);
    if (node.subject.kind == Kind::Table) {
        drawLine(painter, first, name, titleFont(), theme().text);
        first.adjust(padding, 0, 0, 0);
        drawLine(painter, first, qs(node.detail), smallFont(), theme().muted);
        first.adjust(padding, 0, 0, 0);
        drawLine(painter, first, qs(node.keys), keyFont(), theme().muted);
        return;
    }
    drawLine(painter, last, qs(node.detail), smallFont(), node.isIndexLink ? theme().accent : theme().muted);
    if (node.subject.kind == Kind::Link) {
        drawLine(painter, first, name, smallFont(), theme().text);
        return;
    }
    if (node.subject.kind == Kind::Entity)
        drawEntityDot(painter, first, colour);
    drawLine(painter, first, name, titleFont(), theme().text);
    if (!node.tag.empty()) {
        first.setLeft(std::max(first.left() + 6, first.right() + 1 - widthOf(node.tag, smallFont())));
        drawLine(painter, first, qs(node.tag), smallFont(), theme().accent);
    }
    drawTemplate(painter, lineAt(1), qs(node.keys), theme().text);
}

/// From afar, only colour tells cards apart.
void paintBlock(QPainter& painter, const QRect& box, const DiagramNode& node, const QColor& colour,
                CardMark mark, double zoom) {
    painter.setRenderHint(QPainter::Antialiasing, false);
    if (mark != CardMark::None) {
        const int ring = qRound((mark == CardMark::Selected ? 3 : 1) / zoom);
        painter.fillRect(box.adjusted(-ring, -ring, ring, ring), theme().text);
    }
    painter.fillRect(box, node.subject.kind == Kind::Entity  ? colour
                          : node.subject.kind == Kind::Index ? theme().accent
                                                             : theme().border);
    if (node.subject.kind == Kind::Link || zoom < leastReadableZoom / 2)
        return;
    QFont font = titleFont();
    font.setPointSizeF(font.pointSizeF() * (node.subject.kind == Kind::Table ? 1.8 : 2.2));
    QRect area = box.adjusted(padding, 0, -2, 0);
    drawLine(painter, area, qs(node.subject.name), font,
             node.subject.kind == Kind::Entity  ? Qt::white
             : node.subject.kind == Kind::Index ? theme().base
                                                : theme().text);
}

} // namespace

QSize cardSize(const DiagramNode& node) {
    const auto sized = [](int content, int height) {
        return QSize(std::min(widest, (content + 2 * padding + widthStep - 1) / widthStep * widthStep),
                     height + 8);
    };
    const int detail = widthOf(node.detail, smallFont());
    if (node.subject.kind == Kind::Link)
        return sized(std::max(widthOf(node.subject.name, smallFont()), detail),
                     2 * QFontMetrics(smallFont()).height());
    const int title = widthOf(node.subject.name, titleFont());
    const int keys = widthOf(node.keys, keyFont());
    if (node.subject.kind == Kind::Table)
        return {std::min(2 * widest, (title + detail + keys + 4 * padding) / (4 * widthStep) * 4 * widthStep +
                                         4 * widthStep),
                lineHeight() + 8};
    return sized(std::max({dotRoom + title + padding + widthOf(node.tag, smallFont()), keys,
                           std::min(detail, mostForDetail), 90}),
                 3 * lineHeight());
}

void paintCard(QPainter& painter, const QRect& box, const DiagramNode& node, const QColor& colour,
               CardMark mark, double zoom) {
    if (zoom < leastReadableZoom) {
        paintBlock(painter, box, node, colour, mark, zoom);
        return;
    }
    const Kind kind = node.subject.kind;
    const bool isOfIndex = kind == Kind::Index || node.isIndexLink;
    QPen border(kind == Kind::Entity ? colour : isOfIndex ? theme().accent : theme().border, 1);
    if (node.isIndexLink)
        border.setDashPattern({5, 3});
    if (mark == CardMark::Selected)
        border = QPen(theme().accent, 2);
    const QColor fill = mark == CardMark::Selected  ? theme().selection
                        : mark == CardMark::Related ? theme().hover
                        : kind == Kind::Index       ? theme().chrome
                                                    : theme().base;
    if (kind != Kind::Table || mark == CardMark::Selected) {
        const double radius = kind == Kind::Link ? 11 : kind == Kind::Index ? 1 : 5;
        painter.setPen(border);
        painter.setBrush(fill);
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    }
    paintText(painter, box, node, colour);
}

} // namespace keyloom::gui
