#pragma once

#include "app/gui/diagram/borrowed_room.h"
#include "app/gui/document/jobs.h"

class QStackedWidget;
class QTabBar;

namespace keyloom::gui {

class Costs;
class CostView;
class Workspace;

/// The Cost tab of a workspace.
class CostPage : public QWidget {
    Q_OBJECT

public:
    explicit CostPage(Workspace& workspace);
    static CostPage& of(const Workspace& workspace);

    Costs& costs() const { return *m_costs; }
    void showComparison();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addView(const QString& title, CostView* view);
    void showView(CostView* view);
    void refresh();

    Costs* m_costs;
    LatestJob m_job;
    BorrowedRoom m_room;
    QTabBar* m_tabs;
    QStackedWidget* m_views;
    CostView* m_comparison;
};

} // namespace keyloom::gui
