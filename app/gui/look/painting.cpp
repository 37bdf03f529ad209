#include "app/gui/look/painting.h"

#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "core/model/template.h"

#include <QtMath>

namespace keyloom::gui {
namespace {

constexpr int iconSize = 14;
constexpr int textFlags = Qt::AlignLeft | Qt::AlignVCenter | Qt::TextSingleLine;

void drawRounded(QPainter& painter, const QRectF& rect, const QColor& colour) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(rect, 2.5, 2.5);
    painter.restore();
}

QRectF spanRect(const QFontMetricsF& metrics, const QRect& area, const QString& text, TextSpan span) {
    return {area.left() + metrics.horizontalAdvance(text.left(span.start)),
            area.top() + (area.height() - metrics.height()) / 2,
            metrics.horizontalAdvance(text.mid(span.start, span.length)), metrics.height()};
}

} // namespace

void drawEntityDot(QPainter& painter, QRect& area, const QColor& colour) {
    drawRounded(painter, QRect(area.left(), area.center().y() - 3, 9, 9), colour);
    area.adjust(15, 0, 0, 0);
}

void drawIconLeft(QPainter& painter, QRect& area, const QIcon& icon) {
    icon.paint(&painter, QRect(area.left(), area.center().y() - iconSize / 2 + 1, iconSize, iconSize));
    area.adjust(iconSize + 6, 0, 0, 0);
}

void drawIconRight(QPainter& painter, QRect& area, const QIcon& icon) {
    QRect corner = area.adjusted(area.width() - iconSize, 0, 0, 0);
    drawIconLeft(painter, corner, icon);
    area.adjust(0, 0, -iconSize - 4, 0);
}

void drawLine(QPainter& painter, QRect& area, const QString& text, const QFont& font, const QColor& colour,
              const QString& found) {
    const QFontMetricsF metrics(font, painter.device());
    QString shown = oneLine(text);
    double width = metrics.horizontalAdvance(shown);
    if (width > area.width()) {
        shown = metrics.elidedText(shown, Qt::ElideRight, area.width());
        width = area.width();
    }
    for (qsizetype at = 0; !found.isEmpty() && (at = shown.indexOf(found, at, Qt::CaseInsensitive)) >= 0;
         at += found.size())
        drawRounded(painter,
                    spanRect(metrics, area, shown, {static_cast<int>(at), static_cast<int>(found.size())}),
                    theme().match);
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(area, textFlags | Qt::TextDontClip, shown);
    area.adjust(qCeil(width), 0, 0, 0);
}

void drawTemplate(QPainter& painter, QRect area, const QString& source, const QColor& colour) {
    const QFont font = keyFont();
    const QFontMetricsF metrics(font, painter.device());
    const QString shown = metrics.elidedText(oneLine(source), Qt::ElideRight, area.width());
    painter.setFont(font);
    const auto drawSpan = [&](TextSpan span, bool isHole) {
        const QRectF rect = spanRect(metrics, area, shown, span);
        if (isHole)
            drawRounded(painter, rect, theme().chip);
        painter.setPen(isHole ? theme().accent : colour);
        painter.drawText(rect, textFlags | Qt::TextDontClip, shown.mid(span.start, span.length));
    };
    int position = 0;
    for (const TextSpan hole : holesIn(shown)) {
        drawSpan({position, hole.start - position}, false);
        drawSpan(hole, true);
        position = hole.start + hole.length;
    }
    drawSpan({position, static_cast<int>(shown.size()) - position}, false);
}

void drawCellBorder(QPainter& painter, const QRect& cell) {
    painter.fillRect(cell.right(), cell.top(), 1, cell.height(), theme().line);
    painter.fillRect(cell.left(), cell.bottom(), cell.width(), 1, theme().line);
}

void drawFocusFrame(QPainter& painter, const QRect& cell) {
    painter.save();
    painter.setPen(QPen(theme().accent, 1, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRectF(cell).adjusted(0.5, 0.5, -1.5, -1.5));
    painter.restore();
}

QString oneLine(const QString& text) {
    QString line = text.left(240);
    for (qsizetype i = 0; i < line.size(); ++i) {
        if (line[i] == u'\n' || line[i] == u'\r')
            line[i] = u'↵';
        else if (line[i] == u'\t')
            line[i] = u'⇥';
        else if (line[i] == u' ' && (i == 0 || i == text.size() - 1))
            line[i] = u'␣';
    }
    return line;
}

std::vector<TextSpan> holesIn(const QString& source) {
    const std::string utf8 = source.toStdString();
    const auto unitsIn = [&](std::size_t from, std::size_t to) {
        return static_cast<int>(qs(std::string_view(utf8).substr(from, to - from)).size());
    };
    std::vector<TextSpan> spans;
    for (const HoleSpan& hole : findHoles(utf8))
        spans.push_back({unitsIn(0, hole.begin), unitsIn(hole.begin, hole.end)});
    return spans;
}

} // namespace keyloom::gui
