#pragma once

#include "core/cost/bill_plots.h"

#include <QWidget>

namespace keyloom::gui {

/// Labelled bars, each of which leads to its line of a sheet.
class BarPlot : public QWidget {
public:
    BarPlot(const QString& name, std::function<void(std::size_t line)> open);

    void present(cost::Plot plot);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int rowHeight() const;
    QRect rowRect(std::size_t bar) const;
    /// Where the row's bar lies, between its label and its value.
    QRect trackIn(const QRect& row) const;
    double fractionOf(double value) const;
    std::optional<std::size_t> barAt(QPoint point) const;
    void openBar(std::size_t bar);
    void paintHeading(QPainter& painter) const;
    void paintScale(QPainter& painter) const;
    void paintBar(QPainter& painter, std::size_t position) const;

    std::function<void(std::size_t)> m_open;
    cost::Plot m_plot;
    std::size_t m_current = 0;
};

} // namespace keyloom::gui
