#include "app/gui/cost/bar_plot.h"

#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"

#include <QKeyEvent>
#include <QToolTip>

#include <array>
#include <cmath>

namespace keyloom::gui {
namespace {

constexpr int barHeight = 10;

/// Series differ in texture as well as colour.
void fillSeries(QPainter& painter, const QRectF& area, std::size_t series) {
    constexpr std::array colours{&Theme::button, &Theme::warning, &Theme::faint};
    constexpr std::array textures{Qt::NoBrush, Qt::BDiagPattern, Qt::Dense6Pattern};
    painter.fillRect(area, theme().*colours[series]);
    painter.fillRect(area, QBrush(theme().base, textures[series]));
}

} // namespace

BarPlot::BarPlot(const QString& name, std::function<void(std::size_t)> open) : m_open(std::move(open)) {
    setAccessibleName(name);
    setFocusPolicy(Qt::TabFocus);
    setFont(smallFont());
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void BarPlot::present(cost::Plot plot) {
    m_plot = std::move(plot);
    m_current = m_current < m_plot.bars.size() ? m_current : 0;
    setAccessibleDescription(qs(m_plot.inWords()));
    setMinimumHeight(rowRect(std::max<std::size_t>(m_plot.bars.size(), 1)).top() +
                     (m_plot.ticks.empty() ? 0 : rowHeight()));
    update();
}

int BarPlot::rowHeight() const {
    return fontMetrics().height() + 6;
}

QRect BarPlot::rowRect(std::size_t bar) const {
    return {0, 4 + rowHeight() * static_cast<int>(bar + 1), width(), rowHeight()};
}

QRect BarPlot::trackIn(const QRect& row) const {
    int labels = 0;
    int values = 0;
    for (const cost::Bar& bar : m_plot.bars) {
        labels = std::max(labels, fontMetrics().horizontalAdvance(oneLine(qs(bar.label))) +
                                      (bar.isPastLimit ? 20 : 0));
        values = std::max(values, fontMetrics().horizontalAdvance(qs(bar.text)));
    }
    const int left = std::min(labels + 1, width() * 9 / 20) + cellPadding;
    return {left, row.center().y() - barHeight / 2 + 1, width() - left - values - cellPadding, barHeight};
}

double BarPlot::fractionOf(double value) const {
    double most = 0;
    for (const cost::Bar& bar : m_plot.bars)
        most = std::max(most, bar.total());
    if (m_plot.ticks.empty())
        return value / most;
    // A little room lies before the first tick and past the limit.
    const double low = std::log(m_plot.ticks.front().value / 20);
    const double high = std::log(std::max(most, m_plot.ticks.back().value * 5));
    return std::clamp((std::log(value) - low) / (high - low), 0.0, 1.0);
}

void BarPlot::paintHeading(QPainter& painter) const {
    QRect area(0, 0, width(), rowHeight());
    int legend = 0;
    for (const std::string& series : m_plot.series)
        legend += fontMetrics().horizontalAdvance(qs(series)) + 2 * barHeight + 4;
    QRect title = area.adjusted(0, 0, -legend, 0);
    drawLine(painter, title, qs(m_plot.title), headingFont(), theme().muted);
    area.setLeft(width() - legend);
    for (std::size_t series = 0; series < m_plot.series.size(); ++series) {
        fillSeries(painter, QRect(area.left() + barHeight - 2, area.center().y() - 4, barHeight, barHeight),
                   series);
        area.adjust(2 * barHeight + 2, 0, 0, 0);
        drawLine(painter, area, qs(m_plot.series[series]), font(), theme().muted);
    }
}

void BarPlot::paintScale(QPainter& painter) const {
    const QRect foot = rowRect(m_plot.bars.size());
    const QRect track = trackIn(foot);
    painter.setFont(font());
    for (const cost::Tick& tick : m_plot.ticks) {
        const bool isLimit = &tick == &m_plot.ticks.back();
        const int x = track.left() + qRound(fractionOf(tick.value) * track.width());
        painter.setPen(isLimit ? QPen(theme().error, 1, Qt::DashLine) : QPen(theme().line));
        painter.drawLine(x, rowRect(0).top(), x, foot.top());
        painter.setPen(isLimit ? theme().error : theme().muted);
        // The limit's longer text runs on under the values.
        const int half = fontMetrics().horizontalAdvance(qs(tick.text).left(5)) / 2;
        painter.drawText(foot.adjusted(x - half, 0, 0, 0), Qt::AlignLeft | Qt::AlignVCenter, qs(tick.text));
    }
}

void BarPlot::paintBar(QPainter& painter, std::size_t position) const {
    const cost::Bar& bar = m_plot.bars[position];
    const QRect row = rowRect(position);
    const QRect track = trackIn(row);
    QRect label = row.adjusted(0, 0, track.left() - cellPadding - row.width(), 0);
    if (bar.isPastLimit)
        drawIconLeft(painter, label, icon("warning", &Theme::warning));
    drawLine(painter, label, qs(bar.label), font(), theme().text);
    painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter, qs(bar.text));
    const double length = std::max(2.0, fractionOf(bar.total()) * track.width());
    double x = track.left();
    for (std::size_t series = 0; series < bar.parts.size(); ++series) {
        const QRectF part(x, track.top(), length * bar.parts[series] / bar.total(), track.height());
        if (bar.isPastLimit)
            painter.fillRect(part, theme().error);
        else
            fillSeries(painter, part, series);
        x = part.right();
    }
    if (hasFocus() && position == m_current)
        drawFocusFrame(painter, row);
}

void BarPlot::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintHeading(painter);
    if (m_plot.bars.empty()) {
        QRect row = rowRect(0);
        drawLine(painter, row, tr("Nothing to plot yet."), font(), theme().muted);
        return;
    }
    paintScale(painter);
    for (std::size_t bar = 0; bar < m_plot.bars.size(); ++bar)
        paintBar(painter, bar);
}

std::optional<std::size_t> BarPlot::barAt(QPoint point) const {
    for (std::size_t bar = 0; bar < m_plot.bars.size(); ++bar)
        if (rowRect(bar).contains(point))
            return bar;
    return std::nullopt;
}

void BarPlot::openBar(std::size_t bar) {
    m_current = bar;
    if (const std::optional<std::size_t> line = m_plot.bars[bar].line)
        m_open(*line);
}

bool BarPlot::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto bar = barAt(help->pos());
    QToolTip::showText(
        help->globalPos(),
        bar ? asToolTip(qs(m_plot.bars[*bar].label + '\n' + m_plot.bars[*bar].detail)) : QString(), this);
    return true;
}

void BarPlot::mousePressEvent(QMouseEvent* event) {
    if (const auto bar = barAt(event->pos()); bar && event->button() == Qt::LeftButton)
        openBar(*bar);
}

void BarPlot::keyPressEvent(QKeyEvent* event) {
    const std::size_t bars = m_plot.bars.size();
    if (bars != 0 && (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up))
        m_current = (m_current + (event->key() == Qt::Key_Down ? 1 : bars - 1)) % bars;
    else if (bars != 0 && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        openBar(m_current);
    else
        QWidget::keyPressEvent(event);
    update();
}

} // namespace keyloom::gui
