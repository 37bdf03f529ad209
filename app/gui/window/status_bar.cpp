#include "app/gui/window/status_bar.h"

#include "app/gui/cost/cost_page.h"
#include "app/gui/cost/costs.h"
#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/window/workspace.h"
#include "core/support/text.h"

#include <QProgressBar>

namespace keyloom::gui {

StatusBar::StatusBar(const Jobs& windowJobs)
    : m_windowJobs(windowJobs), m_counts(makeLabel({}, "muted")), m_findings(makeLabel({}, "muted")),
      m_cost(makeButton(
          {}, [this] { m_workspace->showDesignPage(&CostPage::of(*m_workspace)); }, "link")),
      m_progress(new QWidget), m_jobTitle(makeLabel({}, "muted")), m_bar(new QProgressBar) {
    setSizeGripEnabled(false);
    setContentsMargins(8, 0, 10, 0);
    setFixedHeight(26);
    m_counts->setAccessibleName(tr("Counts"));
    m_cost->setAccessibleName(tr("Monthly cost"));
    m_cost->setToolTip(tr("Show the bill (Ctrl+6)"));
    m_bar->setAccessibleName(tr("Progress"));
    m_bar->setTextVisible(false);
    m_bar->setFixedWidth(140);
    QPushButton* cancel = makeButton(
        tr("Cancel"),
        [this] {
            if (const Jobs::Running* job = longJob())
                job->task->cancel();
        },
        "link");
    cancel->setAccessibleName(tr("Cancel the work"));
    cancel->setShortcut(QKeySequence("Ctrl+."));
    cancel->setToolTip("Ctrl+.");
    QHBoxLayout* row = makeRow(m_progress, {0, 0, 16, 0}, 8);
    for (QWidget* part : std::initializer_list<QWidget*>{m_jobTitle, m_bar, cancel})
        row->addWidget(part);
    for (QWidget* part : std::initializer_list<QWidget*>{m_counts, m_findings, m_cost, m_jobTitle, cancel})
        part->setFont(smallFont());
    addWidget(m_counts, 1);
    addPermanentWidget(m_progress);
    addPermanentWidget(m_findings);
    addPermanentWidget(m_cost);
    m_progress->hide();
    m_timer.setInterval(80);
    connect(&m_timer, &QTimer::timeout, this, &StatusBar::refreshProgress);
    connect(&windowJobs, &Jobs::changed, this, &StatusBar::wake);
}

void StatusBar::watch(Workspace* workspace) {
    for (const QMetaObject::Connection& connection : std::exchange(m_connections, {}))
        disconnect(connection);
    m_workspace = workspace;
    if (workspace)
        m_connections = {
            connect(&workspace->document(), &Document::storeChanged, this, &StatusBar::refreshCounts),
            connect(&workspace->findings(), &Findings::changed, this, &StatusBar::refreshCounts),
            connect(&CostPage::of(*workspace).costs(), &Costs::summaryChanged, this, &StatusBar::refreshCost),
            connect(&workspace->document().jobs(), &Jobs::changed, this, &StatusBar::wake)};
    refreshCost();
    refreshCounts();
    wake();
}

void StatusBar::wake() {
    if (!m_timer.isActive())
        m_timer.start();
}

/// Work that ends within a moment is not worth a flicker.
const Jobs::Running* StatusBar::longJob() const {
    for (const Jobs* jobs :
         {&m_windowJobs, m_workspace ? &std::as_const(m_workspace->document().jobs()) : nullptr})
        if (jobs)
            for (const Jobs::Running& job : jobs->running())
                if (!job.title.isEmpty() && !job.task->cancelled() && job.age.hasExpired(120))
                    return &job;
    return nullptr;
}

void StatusBar::refreshProgress() {
    const Jobs::Running* job = longJob();
    m_progress->setVisible(job != nullptr);
    if (job) {
        m_jobTitle->setText(job->title);
        m_bar->setValue(qRound(job->task->fraction() * 100));
    } else if (m_windowJobs.idle() && (!m_workspace || m_workspace->document().jobs().idle())) {
        m_timer.stop();
    }
}

void StatusBar::refreshCost() {
    m_cost->setText(m_workspace ? CostPage::of(*m_workspace).costs().summary() : QString());
    m_cost->setAccessibleDescription(m_cost->text());
    m_cost->setVisible(!m_cost->text().isEmpty());
}

void StatusBar::refreshCounts() {
    m_findings->setText(m_workspace ? m_workspace->findings().summary() : QString());
    m_counts->clear();
    if (!m_workspace || !m_workspace->document().store())
        return;
    const Model& model = m_workspace->document().model();
    std::size_t indexes = 0;
    for (const Table& table : model.tables)
        indexes += table.indexes.size();
    m_counts->setText(
        qs(join({counted(model.entities.size(), "entity", "entities"), counted(indexes, "index", "indexes"),
                 counted(m_workspace->document().store()->itemCount(), "item")},
                " · ")));
}

} // namespace keyloom::gui
