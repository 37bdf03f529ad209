#include "app/gui/cost/sheet_tabs.h"

#include "app/gui/cost/bar_plot.h"
#include "app/gui/cost/sheet_view.h"
#include "app/gui/widgets/parts.h"

namespace keyloom::gui {
namespace {

class PlainTab : public SheetTab {
public:
    using MakeSheet = cost::Sheet (*)(const cost::PricedModel&);

    PlainTab(const QString& name, Workspace& workspace, MakeSheet makeSheet)
        : SheetTab(name, workspace), m_makeSheet(makeSheet) {
        makeColumn(this)->addWidget(&sheet());
    }

    Prepare preparation() override {
        return [this, makeSheet = m_makeSheet](const cost::PricedModel& priced, const cost::Prices&, Task&) {
            return showing(makeSheet(priced));
        };
    }

private:
    MakeSheet m_makeSheet;
};

class PartitionsTab : public SheetTab {
public:
    explicit PartitionsTab(Workspace& workspace)
        : SheetTab(tr("Partitions"), workspace),
          m_sizes(new BarPlot(tr("Plot of partition sizes"), opener())),
          m_traffic(new BarPlot(tr("Plot of partition traffic"), opener())) {
        QHBoxLayout* plots = makeRow(nullptr, {14, 8, 14, 2}, 24);
        plots->addWidget(m_sizes, 1);
        plots->addWidget(m_traffic, 1);
        QVBoxLayout* column = makeColumn(this);
        column->addLayout(plots);
        column->addWidget(&sheet(), 1);
    }

    Prepare preparation() override {
        return [this](const cost::PricedModel& priced, const cost::Prices&, Task&) -> Jobs::Finish {
            return [this, showSheet = showing(cost::partitionSheet(priced.chart, priced.loads)),
                    sizes = cost::sizePlot(priced.loads), traffic = cost::trafficPlot(priced.loads)] {
                m_sizes->present(sizes);
                m_traffic->present(traffic);
                showSheet();
            };
        };
    }

private:
    std::function<void(std::size_t)> opener() {
        return [this](std::size_t line) { sheet().open(line); };
    }

    BarPlot* m_sizes;
    BarPlot* m_traffic;
};

} // namespace

SheetTab::SheetTab(const QString& name, Workspace& workspace) : m_sheet(new SheetView(name, workspace)) {
    setFocusProxy(m_sheet);
}

Jobs::Finish SheetTab::showing(cost::Sheet sheet) {
    return [this, shared = std::make_shared<const cost::Sheet>(std::move(sheet))] {
        m_sheet->present(shared);
        if (const auto line = std::exchange(m_toOpen, std::nullopt))
            m_sheet->open(*line);
    };
}

SheetTab* makePatternsTab(Workspace& workspace) {
    return new PlainTab(SheetTab::tr("Cost by pattern"), workspace,
                        [](const cost::PricedModel& priced) { return cost::patternSheet(priced.bill); });
}

SheetTab* makeIndexesTab(Workspace& workspace) {
    return new PlainTab(SheetTab::tr("Cost by index"), workspace, [](const cost::PricedModel& priced) {
        return cost::indexSheet(priced.chart, priced.bill);
    });
}

SheetTab* makePartitionsTab(Workspace& workspace) {
    return new PartitionsTab(workspace);
}

} // namespace keyloom::gui
