#pragma once

#include "app/gui/cost/sheet_tabs.h"
#include "core/cost/comparison.h"

class QComboBox;
class QLabel;
class QPushButton;

namespace keyloom::gui {

class BreakEvenPlot;

/// This design's bill beside another's, and the rate at which they break even.
class CompareTab : public SheetTab {
public:
    /// `refresh` asks for `preparation` to be run again.
    CompareTab(Workspace& workspace, std::function<void()> refresh);

    cost::Detail detail() const override { return cost::Detail::Figures; }
    Prepare preparation() override;

private:
    struct Rival {
        QString title;
        std::shared_ptr<const Model> model;
        /// While it is open, its edits are followed.
        QPointer<Workspace> workspace;
    };
    /// The rival's bill, kept while only this design changes.
    struct RivalBill {
        std::shared_ptr<const Model> model;
        cost::Prices prices;
        cost::Bill bill;
    };

    void listRivals();
    void chooseFile();
    void compareWith(Rival rival);
    void present(std::shared_ptr<const cost::Comparison> comparison);
    void showBreakEven();

    Workspace& m_workspace;
    std::function<void()> m_refresh;
    Rival m_rival;
    std::shared_ptr<const RivalBill> m_rivalBill;
    std::shared_ptr<const cost::Comparison> m_comparison;
    /// The pattern that the user chose to vary, if any.
    QString m_varied;
    QPushButton* m_chooser;
    QLabel* m_verdict;
    QLabel* m_hint;
    QWidget* m_results;
    QWidget* m_breakEven;
    QComboBox* m_patterns;
    BreakEvenPlot* m_plot;
    QLabel* m_crossing;
};

} // namespace keyloom::gui
