#pragma once

#include "app/gui/cost/cost_view.h"

#include <array>

class QLabel;
class QPushButton;

namespace keyloom::gui {

class BarPlot;
class Document;

/// The bill in both modes, with plots by pattern and by index.
class OverviewTab : public CostView {
public:
    using Open = std::function<void(std::size_t line)>;

    OverviewTab(Document& document, const Open& openPattern, const Open& openIndex);
    Prepare preparation() override;

private:
    struct Mode {
        QLabel* title = nullptr;
        QLabel* figure = nullptr;
        QPushButton* choose = nullptr;
    };

    QWidget* makeMode(Billing billing);
    void showMode(Billing billing, const QString& figure, bool isCheaper);

    Document& m_document;
    /// By Billing.
    std::array<Mode, 2> m_modes;
    QLabel* m_verdict;
    QLabel* m_caveats;
    QPushButton* m_enterWorkload;
    BarPlot* m_patterns;
    BarPlot* m_indexes;
};

} // namespace keyloom::gui
