#pragma once

#include "app/gui/document/jobs.h"

#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;
class QPushButton;

namespace keyloom::gui {

class Workspace;

/// Counts, findings, the monthly bill, and the progress of long work.
class StatusBar : public QStatusBar {
public:
    explicit StatusBar(const Jobs& windowJobs);
    /// Null for none.
    void watch(Workspace* workspace);

private:
    const Jobs::Running* longJob() const;
    void refreshCost();
    void refreshCounts();
    void refreshProgress();
    void wake();

    const Jobs& m_windowJobs;
    Workspace* m_workspace = nullptr;
    QList<QMetaObject::Connection> m_connections;
    QLabel* m_counts;
    QLabel* m_findings;
    QPushButton* m_cost;
    QWidget* m_progress;
    QLabel* m_jobTitle;
    QProgressBar* m_bar;
    QTimer m_timer;
};

} // namespace keyloom::gui
