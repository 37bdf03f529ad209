#pragma once

#include "core/cost/bill_plots.h"

#include <QWidget>

namespace keyloom::gui {

/// Two designs' bills against one pattern's rate.
class BreakEvenPlot : public QWidget {
public:
    BreakEvenPlot();

    void present(const cost::Comparison& comparison, const cost::BreakEven& breakEven);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    QRectF field() const;
    QPointF pointAt(double rate, double usd) const;
    void paintAxes(QPainter& painter) const;
    void paintLines(QPainter& painter) const;
    void paintRates(QPainter& painter) const;

    std::array<std::string, 2> m_names;
    cost::BreakEven m_breakEven;
    cost::Axis m_rates;
    cost::Axis m_dollars;
};

} // namespace keyloom::gui
