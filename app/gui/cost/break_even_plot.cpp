#include "app/gui/cost/break_even_plot.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"

#include <QHelpEvent>
#include <QToolTip>

namespace keyloom::gui {
namespace {

QPen penOf(std::size_t design) {
    return design == 0 ? QPen(theme().accent, 2) : QPen(theme().warning, 2, Qt::DashLine);
}

} // namespace

BreakEvenPlot::BreakEvenPlot() {
    setAccessibleName(tr("Break-even plot"));
    setFont(smallFont());
    setMinimumSize(200, 7 * fontMetrics().height());
}

void BreakEvenPlot::present(const cost::Comparison& comparison, const cost::BreakEven& breakEven) {
    m_names = comparison.names;
    m_breakEven = breakEven;
    m_rates = cost::rateAxis(breakEven);
    m_dollars = cost::dollarAxis(breakEven, m_rates.high);
    setAccessibleDescription(qs(comparison.verdict(breakEven)));
    update();
}

QRectF BreakEvenPlot::field() const {
    int left = 0;
    for (const cost::Tick& tick : m_dollars.ticks)
        left = std::max(left, fontMetrics().horizontalAdvance(qs(tick.text)));
    const int line = fontMetrics().height();
    return QRectF(rect()).adjusted(left + 6, 1.8 * line, -1.5 * line, -line - 3);
}

QPointF BreakEvenPlot::pointAt(double rate, double usd) const {
    const QRectF area = field();
    return {area.left() + area.width() * m_rates.fractionOf(rate),
            area.bottom() - area.height() * m_dollars.fractionOf(usd)};
}

void BreakEvenPlot::paintAxes(QPainter& painter) const {
    const QRectF area = field();
    const double line = fontMetrics().height();
    for (const cost::Tick& tick : m_dollars.ticks) {
        const double y = std::round(pointAt(0, tick.value).y());
        painter.setPen(theme().line);
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        painter.setPen(theme().muted);
        painter.drawText(QRectF(0, y - line / 2, area.left() - 5, line), Qt::AlignRight, qs(tick.text));
    }
    for (const cost::Tick& tick : m_rates.ticks)
        painter.drawText(QRectF(pointAt(tick.value, 0).x() - 50, area.bottom() + 3, 100, line),
                         Qt::AlignHCenter, qs(tick.text));
}

void BreakEvenPlot::paintLines(QPainter& painter) const {
    for (const std::size_t design : {0, 1}) {
        painter.setPen(penOf(design));
        painter.drawLine(pointAt(0, m_breakEven.usdAt(design, 0)),
                         pointAt(m_rates.high, m_breakEven.usdAt(design, m_rates.high)));
        QRect key(static_cast<int>(design) * width() / 2, 0, width() / 2 - cellPadding,
                  fontMetrics().height());
        painter.drawLine(key.left() + 1, key.center().y() + 1, key.left() + 21, key.center().y() + 1);
        key.adjust(28, 0, 0, 0);
        drawLine(painter, key, qs(m_names[design]), font(), theme().text);
    }
}

void BreakEvenPlot::paintRates(QPainter& painter) const {
    const QRectF area = field();
    const double now = pointAt(m_breakEven.currentRate, 0).x();
    painter.setPen(QPen(theme().faint, 1, Qt::DotLine));
    painter.drawLine(QLineF(now, area.top(), now, area.bottom()));
    painter.setPen(theme().muted);
    painter.drawText(QPointF(now + 4, area.top() + fontMetrics().ascent() + 2), tr("now"));
    if (const auto rate = m_breakEven.rate()) {
        painter.setPen(QPen(theme().text, 1.5));
        painter.setBrush(theme().base);
        painter.drawEllipse(pointAt(*rate, m_breakEven.usdAt(0, *rate)), 4, 4);
    }
}

void BreakEvenPlot::paintEvent(QPaintEvent* /*event*/) {
    if (m_rates.ticks.empty())
        return;
    QPainter painter(this);
    paintAxes(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintLines(painter);
    paintRates(painter);
}

bool BreakEvenPlot::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const double rate =
        std::round(m_rates.high * std::clamp((help->x() - field().left()) / field().width(), 0.0, 1.0));
    QString text = tr("At %1 calls a month").arg(qs(cost::figure(rate)));
    for (const std::size_t design : {0, 1})
        text += qs('\n' + m_names[design] + ": " + cost::dollars(m_breakEven.usdAt(design, rate)));
    QToolTip::showText(help->globalPos(), asToolTip(text), this);
    return true;
}

} // namespace keyloom::gui
