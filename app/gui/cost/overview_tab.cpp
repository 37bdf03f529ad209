#include "app/gui/cost/overview_tab.h"

#include "app/gui/cost/bar_plot.h"
#include "app/gui/document/document.h"
#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"
#include "core/cost/bill_text.h"

#include <QScrollArea>

namespace keyloom::gui {
namespace {

QString nameOf(Billing billing) {
    return billing == Billing::OnDemand ? OverviewTab::tr("On demand") : OverviewTab::tr("Provisioned");
}

} // namespace

OverviewTab::OverviewTab(Document& document, const Open& openPattern, const Open& openIndex)
    : m_document(document), m_verdict(makeLabel()), m_caveats(makeLabel({}, "warning")),
      m_enterWorkload(makeButton(
          tr("Enter the calls a month"), [openPattern] { openPattern(0); }, "link")),
      m_patterns(new BarPlot(tr("Plot of cost by pattern"), openPattern)),
      m_indexes(new BarPlot(tr("Plot of cost by index"), openIndex)) {
    QHBoxLayout* figures = makeRow(nullptr, {}, 24);
    for (const Billing billing : {Billing::OnDemand, Billing::Provisioned})
        figures->addWidget(makeMode(billing), 0, Qt::AlignTop);
    QVBoxLayout* words = makeColumn(nullptr, {}, 3);
    for (QLabel* label : {m_verdict, m_caveats}) {
        label->setWordWrap(true);
        label->setFont(smallFont());
        words->addWidget(label);
    }
    words->addWidget(m_enterWorkload, 0, Qt::AlignLeft);
    m_enterWorkload->setFont(smallFont());
    m_enterWorkload->hide();
    words->addStretch();
    figures->addLayout(words, 1);
    m_verdict->setObjectName("billingVerdict");
    m_caveats->setObjectName("billCaveats");

    QHBoxLayout* plots = makeRow(nullptr, {}, 24);
    plots->addWidget(m_patterns, 1);
    plots->addWidget(m_indexes, 1);
    auto* content = new QWidget;
    content->setBackgroundRole(QPalette::Base);
    QVBoxLayout* column = makeColumn(content, {14, 10, 14, 8}, 10);
    column->addLayout(figures);
    column->addLayout(plots, 1);
    auto* scroll = new QScrollArea;
    scroll->setWidgetResizable(true);
    scroll->setFocusPolicy(Qt::NoFocus);
    scroll->setWidget(content);
    makeColumn(this)->addWidget(scroll);
    setFocusProxy(m_patterns);
}

QWidget* OverviewTab::makeMode(Billing billing) {
    Mode& mode = m_modes[static_cast<std::size_t>(billing)];
    mode.title = makeLabel(nameOf(billing), "muted");
    mode.title->setFont(smallFont());
    mode.figure = makeLabel();
    mode.figure->setObjectName(nameOf(billing));
    QFont large = font();
    large.setPointSizeF(large.pointSizeF() * 1.6);
    large.setWeight(QFont::DemiBold);
    mode.figure->setFont(large);
    const QString title = billing == Billing::OnDemand ? tr("Bill on demand") : tr("Bill provisioned");
    mode.choose = makeButton(
        {},
        [this, billing, title] {
            m_document.edit(title, [billing](Model& model) {
                for (Table& table : model.tables)
                    table.billing = billing;
            });
        },
        "link");
    mode.choose->setAccessibleName(title);
    mode.choose->setFont(smallFont());
    auto* box = new QWidget;
    QVBoxLayout* column = makeColumn(box);
    for (QWidget* part : std::initializer_list<QWidget*>{mode.title, mode.figure, mode.choose})
        column->addWidget(part, 0, Qt::AlignLeft);
    return box;
}

void OverviewTab::showMode(Billing billing, const QString& figure, bool isCheaper) {
    const Mode& mode = m_modes[static_cast<std::size_t>(billing)];
    const std::vector<Table>& tables = m_document.model().tables;
    const bool isInUse = std::ranges::count(tables, billing, &Table::billing) == std::ssize(tables);
    mode.title->setText(isCheaper ? tr("%1 · cheaper").arg(nameOf(billing)) : nameOf(billing));
    setLook(mode.title, isCheaper ? "good" : "muted");
    mode.figure->setText(figure);
    mode.choose->setText(isInUse ? tr("In use") : tr("Use this"));
    // A disabled button would hand the keyboard to whatever comes next.
    if (isInUse && mode.choose->hasFocus())
        m_patterns->setFocus();
    mode.choose->setEnabled(!isInUse);
}

CostView::Prepare OverviewTab::preparation() {
    return [this](const cost::PricedModel& priced, const cost::Prices& prices, Task&) -> Jobs::Finish {
        const cost::Bill& bill = priced.bill;
        const QString mark = bill.hasWorkload() && bill.restsOnAssumptions() ? "≈ " : "";
        return [this, onDemand = mark + qs(cost::dollars(bill.onDemandUsd)),
                provisioned = mark + qs(cost::dollars(bill.provisionedUsd)),
                cheaper = bill.hasWorkload() ? std::optional(bill.cheaper()) : std::nullopt,
                verdict = qs(cost::verdictOf(bill, prices)), caveats = qs(cost::caveatsOf(bill)).join(' '),
                lacksCalls = !bill.hasWorkload() && !bill.patterns.empty(),
                patterns = cost::patternPlot(bill), indexes = cost::indexPlot(bill)] {
            showMode(Billing::OnDemand, onDemand, cheaper == Billing::OnDemand);
            showMode(Billing::Provisioned, provisioned, cheaper == Billing::Provisioned);
            m_verdict->setText(verdict);
            m_caveats->setText(caveats);
            m_caveats->setVisible(!caveats.isEmpty());
            m_enterWorkload->setVisible(lacksCalls);
            m_patterns->present(patterns);
            m_indexes->present(indexes);
        };
    };
}

} // namespace keyloom::gui
