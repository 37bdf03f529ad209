#include "app/gui/cost/cost_page.h"

#include "app/gui/cost/compare_tab.h"
#include "app/gui/cost/costs.h"
#include "app/gui/cost/overview_tab.h"
#include "app/gui/cost/prices_dialog.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"

#include <QStackedWidget>

namespace keyloom::gui {

CostPage::CostPage(Workspace& workspace)
    : m_costs(new Costs(workspace.document(), workspace.findings(), this)),
      m_job(workspace.document().jobs(), this), m_tabs(makeTabBar(tr("Cost views"))),
      m_views(new QStackedWidget), m_comparison(new CompareTab(workspace, [this] { refresh(); })) {
    setAccessibleName(tr("Cost"));
    SheetTab* patterns = makePatternsTab(workspace);
    SheetTab* indexes = makeIndexesTab(workspace);
    const auto opening = [this](SheetTab* tab) {
        return [this, tab](std::size_t line) {
            tab->openLater(line);
            showView(tab);
        };
    };
    addView(tr("Overview"), new OverviewTab(workspace.document(), opening(patterns), opening(indexes)));
    addView(tr("Patterns"), patterns);
    addView(tr("Indexes"), indexes);
    addView(tr("Partitions"), makePartitionsTab(workspace));
    addView(tr("Compare"), m_comparison);

    QPushButton* prices =
        makeButton(tr("Prices…"), [this] { editPrices(*static_cast<MainWindow*>(window())); }, "link");
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(makeBar({m_tabs}, {prices}));
    column->addWidget(m_views, 1);
    // The page must not hold the splitter open while another is on show.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    setFocusProxy(m_tabs);
    connect(m_tabs, &QTabBar::currentChanged, m_views, &QStackedWidget::setCurrentIndex);
    connect(m_views, &QStackedWidget::currentChanged, this, &CostPage::refresh);
    connect(m_costs, &Costs::inputsChanged, this, &CostPage::refresh);
}

CostPage& CostPage::of(const Workspace& workspace) {
    return *workspace.findChild<CostPage*>();
}

void CostPage::addView(const QString& title, CostView* view) {
    m_views->addWidget(view);
    m_tabs->addTab(title);
}

void CostPage::showView(CostView* view) {
    m_tabs->setCurrentIndex(m_views->indexOf(view));
    view->setFocus();
}

void CostPage::showComparison() {
    showView(m_comparison);
}

void CostPage::showEvent(QShowEvent* /*event*/) {
    m_room.take(*this, 28 * fontMetrics().height());
    refresh();
}

void CostPage::hideEvent(QHideEvent* /*event*/) {
    m_job.cancel();
    m_room.giveBack();
}

void CostPage::refresh() {
    if (!isVisible() || !m_costs->report())
        return;
    auto* view = static_cast<CostView*>(m_views->currentWidget());
    const CostView::Prepare prepare = view->preparation();
    if (!prepare)
        return;
    m_job.start(tr("Pricing"), [prepare, detail = view->detail(), report = m_costs->report(),
                                prices = m_costs->prices()](Task& task) {
        return prepare(cost::priceModel(*report->model, *report->chart, report->plans, prices, detail, task),
                       prices, task);
    });
}

} // namespace keyloom::gui
