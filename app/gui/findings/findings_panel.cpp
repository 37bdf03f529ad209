#include "app/gui/findings/findings_panel.h"

#include "app/gui/diagram/borrowed_room.h"
#include "app/gui/findings/finding_dialogs.h"
#include "app/gui/items/items_view.h"
#include "app/gui/items/samples_panel.h"
#include "app/gui/look/text.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/window/actions.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/check/example.h"
#include "core/support/lists.h"

#include <QKeyEvent>

namespace keyloom::gui {
namespace {

RowMark markFor(Witness::Fault fault) {
    switch (fault) {
    case Witness::Fault::Missing:
        return RowMark::Missing;
    case Witness::Fault::Extra:
        return RowMark::Extra;
    case Witness::Fault::AlsoRead:
        return RowMark::Dropped;
    case Witness::Fault::OutOfOrder:
        return RowMark::Misplaced;
    default:
        return RowMark::Clashing;
    }
}

} // namespace

FindingsPanel::FindingsPanel(Document& document, Findings& findings, SamplesPanel& samples)
    : m_document(document), m_findings(findings), m_samples(samples),
      m_list(new FindingsList(document, findings)), m_exampleBar(new NoticeBar(tr("Example"), false)),
      m_job(document.jobs(), this) {
    setFocusProxy(m_list);
    QVBoxLayout* column = makeColumn(this);
    QPushButton* accept = makeButton(tr("Accept…"), [this] { serve(Request::Accept); }, "link");
    QSizePolicy steady = accept->sizePolicy();
    steady.setRetainSizeWhenHidden(true);
    accept->setSizePolicy(steady);
    column->addWidget(makeSectionHeader(tr("Findings"), accept));
    accept->hide();
    column->addWidget(m_list);
    QLabel* hint = makeHint();
    makeColumn(m_list->viewport())->addWidget(hint);
    samples.addAboveItems(m_exampleBar);

    connect(&findings, &Findings::changed, this, [hint, &findings] {
        hint->setText(findings.report()->plans.empty()
                          ? tr("No findings.")
                          : tr("No findings. Every read is proved for all data."));
        hint->setVisible(findings.entries().empty());
    });
    connect(m_list, &FindingsList::chosen, this, [this](std::size_t row) {
        if (m_shown && !isSameFault(*m_shown, m_findings.report()->findings[row]))
            hideExample();
        const Selection cause = m_findings.entries()[row].cause;
        m_document.select(cause.subject, cause.item);
        if (cause.item) {
            m_samples.showRecords();
            BorrowedRoom::unfold(m_samples);
        }
    });
    connect(m_list, &FindingsList::currentMoved, this, [this, accept] {
        accept->setVisible(m_list->currentRow().has_value());
        if (m_list->currentRow())
            accept->setText(current()->accepted ? tr("Take back") : tr("Accept…"));
    });
    connect(m_list, &FindingsList::requested, this, &FindingsPanel::serve);
    for (const auto signal : {&Document::modelChanged, &Document::selectionChanged})
        connect(&document, signal, this, &FindingsPanel::hideExample);
}

void FindingsPanel::step(int by) {
    const auto count = std::ssize(m_findings.entries());
    const auto row = m_list->currentRow();
    const bool isChosen = row && m_list->selectionModel()->hasSelection();
    m_list->setFocus();
    if (count != 0)
        m_list->choose(static_cast<std::size_t>(isChosen
                                                    ? (static_cast<std::ptrdiff_t>(*row) + by + count) % count
                                                : by > 0 ? 0
                                                         : count - 1));
}

const Finding* FindingsPanel::current() {
    if (const auto row = m_list->currentRow())
        return &m_findings.report()->findings[*row];
    Q_EMIT m_document.refused(tr("Choose a finding first. F8 goes to the next one."));
    return nullptr;
}

void FindingsPanel::serve(Request request) {
    const Finding* finding = current();
    if (!finding)
        return;
    if (request == Request::Fix)
        offerFixes(m_list->currentRow().value());
    else if (request == Request::Accept)
        toggleAcceptance(*finding);
    else if (m_shown)
        hideExample();
    else if (finding->witness)
        showExample(*finding);
    else
        Q_EMIT m_document.refused(tr("This finding has no example."));
}

void FindingsPanel::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape && m_shown)
        hideExample();
    else
        QWidget::keyPressEvent(event);
}

void FindingsPanel::showExample(const Finding& finding) {
    const Example example = exampleOf(*m_findings.report(), finding);
    m_shown = finding;
    BorrowedRoom::unfold(m_samples);
    m_samples.items().showExample(example.store);
    m_samples.showIndex(example.table, example.index);
    m_samples.items().setMarks([example](const ItemListing& listing, ItemId id) {
        return contains(example.items, listing.items().origin(id)) ? markFor(example.fault) : RowMark::None;
    });
    m_exampleBar->post(NoticeBar::Tone::Info,
                       (tr("Example: ") + qs(example.caption) + '\n' + qs(example.keyCondition)).trimmed(),
                       {{tr("Keep as samples"), [this] { keepExample(); }},
                        {tr("Back to samples"), [this] { hideExample(); }}});
}

void FindingsPanel::hideExample() {
    if (!std::exchange(m_shown, std::nullopt))
        return;
    m_exampleBar->hide();
    m_samples.items().setMarks({});
    m_samples.items().showExample(nullptr);
}

void FindingsPanel::keepExample() {
    const Finding* source = m_shown ? &*m_shown : current();
    if (source && !source->witness)
        Q_EMIT m_document.refused(tr("This finding has no example."));
    else if (source)
        m_document.edit(tr("Keep example as samples"),
                        [finding = *source](Model& model) { keyloom::keepExample(model, finding); });
}

void FindingsPanel::offerFixes(std::size_t row) {
    constexpr std::size_t mostOffered = 3;
    m_job.start(tr("Trying fixes"), [this, report = m_findings.report(), row](Task& task) -> Jobs::Finish {
        return [this, report, row, fixes = fixesFor(*report, report->findings[row], mostOffered, task)] {
            const Finding& finding = report->findings[row];
            if (fixes.empty()) {
                Q_EMIT m_document.refused(tr("This finding has no quick fix. %1").arg(qs(finding.fix)));
                return;
            }
            previewFixes(this, finding, fixes, [this, report](const Fix& fix) {
                if (report->model != m_document.snapshot())
                    Q_EMIT m_document.refused(
                        tr("The model has changed since this fix was tried. Choose it again."));
                else
                    m_document.edit(qs(fix.title), fix.apply);
            });
        };
    });
}

void FindingsPanel::toggleAcceptance(const Finding& finding) {
    if (finding.accepted) {
        m_document.edit(tr("Take back acceptance"),
                        [finding](Model& model) { withdrawAcceptance(model, finding); });
        return;
    }
    askForReason(this, finding, [this, finding](const std::string& reason) {
        m_document.edit(tr("Accept finding"), [&](Model& model) { acceptFinding(model, finding, reason); });
    });
}

void addFindingsActions(MainWindow& window) {
    using Request = FindingsPanel::Request;
    Actions& actions = window.commands();
    const auto serving = [](Request request) {
        return [request](Workspace& each) { each.findingsPanel().serve(request); };
    };
    actions.addMenu("findings", MainWindow::tr("Fi&ndings"));
    actions.addForModel("findings.next", MainWindow::tr("&Next Finding"), Qt::Key_F8,
                        [](Workspace& each) { each.findingsPanel().step(1); });
    actions.addForModel("findings.previous", MainWindow::tr("&Previous Finding"), {"Shift+F8"},
                        [](Workspace& each) { each.findingsPanel().step(-1); });
    actions.addSeparator("findings");
    actions.addForModel("findings.fix", MainWindow::tr("Quick &Fix…"), {"Alt+Return"}, serving(Request::Fix));
    actions.addForModel("findings.example", MainWindow::tr("Show or Hide &Example"), Qt::Key_F9,
                        serving(Request::Example));
    actions.addForModel("findings.keep", MainWindow::tr("&Keep Example as Samples"), {"Shift+F9"},
                        [](Workspace& each) { each.findingsPanel().keepExample(); });
    actions.addForModel("findings.accept", MainWindow::tr("&Accept Finding, or Take That Back…"), {"Ctrl+F8"},
                        serving(Request::Accept));
}

} // namespace keyloom::gui
