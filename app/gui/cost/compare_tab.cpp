#include "app/gui/cost/compare_tab.h"

#include "app/gui/cost/break_even_plot.h"
#include "app/gui/cost/sheet_view.h"
#include "app/gui/look/text.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/window/files.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"

#include <QFileInfo>
#include <QMenu>

namespace keyloom::gui {
namespace {

QString titleOf(Workspace& workspace) {
    const std::string& name = workspace.document().model().name;
    return name.empty() ? workspace.file().title() : qs(name);
}

QLabel* makeSentence(const char* objectName) {
    QLabel* label = makeLabel();
    label->setObjectName(objectName);
    label->setWordWrap(true);
    label->setFont(smallFont());
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

} // namespace

CompareTab::CompareTab(Workspace& workspace, std::function<void()> refresh)
    : SheetTab(tr("Both bills"), workspace), m_workspace(workspace), m_refresh(std::move(refresh)),
      m_chooser(new QPushButton(tr("Compare with") + "   ")), m_verdict(makeSentence("comparisonVerdict")),
      m_hint(makeHint(
          tr("Choose another open model, a file, or this design as it is now, to see both bills and the "
             "rate at which they break even. Patterns are paired by name."))),
      m_results(new QWidget), m_breakEven(new QWidget), m_patterns(makeComboBox(tr("Pattern to vary"))),
      m_plot(new BreakEvenPlot), m_crossing(makeSentence("breakEvenVerdict")) {
    m_chooser->setAccessibleName(tr("Compare with"));
    m_chooser->setMenu(new QMenu(m_chooser));
    connect(m_chooser->menu(), &QMenu::aboutToShow, this, &CompareTab::listRivals);
    connect(m_patterns, &QComboBox::activated, this, [this] {
        m_varied = m_patterns->currentText();
        showBreakEven();
    });
    QHBoxLayout* top = makeRow(nullptr, {14, 6, 14, 6}, 12);
    top->addWidget(m_chooser);
    top->addWidget(m_verdict, 1);

    QHBoxLayout* vary = makeRow(nullptr, {}, 8);
    QLabel* caption = makeLabel(tr("Vary the calls a month of"), "muted");
    caption->setFont(smallFont());
    vary->addWidget(caption);
    vary->addWidget(m_patterns, 1);
    QVBoxLayout* right = makeColumn(m_breakEven, {14, 0, 14, 6}, 5);
    right->addLayout(vary);
    right->addWidget(m_plot, 1);
    right->addWidget(m_crossing);
    QHBoxLayout* sides = makeRow(m_results);
    sides->addWidget(&sheet(), 5);
    sides->addWidget(m_breakEven, 4);

    QVBoxLayout* column = makeColumn(this);
    column->addLayout(top);
    column->addWidget(m_hint, 1);
    column->addWidget(m_results, 1);
    m_results->hide();
    setFocusProxy(m_chooser);
}

void CompareTab::listRivals() {
    QMenu* menu = m_chooser->menu();
    menu->clear();
    for (Workspace* other : static_cast<MainWindow*>(window())->workspaces())
        if (other != &m_workspace)
            menu->addAction(asCaption(titleOf(*other)), other,
                            [this, other] { compareWith({.workspace = other}); });
    menu->addSeparator();
    menu->addAction(tr("A file…"), this, &CompareTab::chooseFile);
    menu->addAction(tr("This design as it is now"), this,
                    [this] { compareWith({tr("Before"), m_workspace.document().snapshot()}); });
}

void CompareTab::chooseFile() {
    const QString path = static_cast<MainWindow*>(window())->files().askWhatToRead(tr("Compare with a model"),
                                                                                   tr("Models (*.json)"));
    if (path.isEmpty())
        return;
    const QString file = QFileInfo(path).fileName();
    const auto read = [this, path, file](Task& task) -> Jobs::Finish {
        return [this, file, model = std::make_shared<const Model>(openFile(path.toStdString(), task).model)] {
            compareWith({model->name.empty() ? file : qs(model->name), model});
        };
    };
    m_workspace.document().jobs().start(this, tr("Opening %1").arg(file), read, [this](const QString& error) {
        if (!error.isEmpty())
            m_workspace.notice().post(NoticeBar::Tone::Error, error);
    });
}

void CompareTab::compareWith(Rival rival) {
    m_rival = std::move(rival);
    m_refresh();
}

CostView::Prepare CompareTab::preparation() {
    if (m_rival.workspace)
        m_rival = {titleOf(*m_rival.workspace), m_rival.workspace->document().snapshot(), m_rival.workspace};
    if (!m_rival.model)
        return {};
    const std::array names{titleOf(m_workspace).toStdString(), m_rival.title.toStdString()};
    return [this, names, model = m_rival.model, known = m_rivalBill](
               const cost::PricedModel& priced, const cost::Prices& prices, Task& task) -> Jobs::Finish {
        const auto rival =
            known && known->model == model && known->prices == prices
                ? known
                : std::make_shared<const RivalBill>(RivalBill{
                      model, prices, cost::priceModel(*model, prices, cost::Detail::Figures, task).bill});
        const auto comparison =
            std::make_shared<const cost::Comparison>(cost::compareBills(priced.bill, rival->bill, names));
        return [this, rival, comparison, showSheet = showing(cost::comparisonSheet(*comparison))] {
            m_rivalBill = rival;
            present(comparison);
            showSheet();
        };
    };
}

void CompareTab::present(std::shared_ptr<const cost::Comparison> comparison) {
    m_comparison = std::move(comparison);
    m_verdict->setText(
        (QStringList(qs(m_comparison->verdict())) + qs(cost::caveatsOf(*m_comparison))).join(' '));
    QStringList patterns;
    for (const cost::BreakEven& each : m_comparison->breakEvens)
        patterns << qs(each.pattern);
    setChoices(m_patterns, patterns, static_cast<int>(std::max<qsizetype>(0, patterns.indexOf(m_varied))));
    m_hint->hide();
    m_results->show();
    m_breakEven->setVisible(!patterns.isEmpty());
    if (!patterns.isEmpty())
        showBreakEven();
}

void CompareTab::showBreakEven() {
    const cost::BreakEven& breakEven =
        m_comparison->breakEvens[static_cast<std::size_t>(m_patterns->currentIndex())];
    m_plot->present(*m_comparison, breakEven);
    m_crossing->setText(qs(m_comparison->verdict(breakEven)));
}

} // namespace keyloom::gui
