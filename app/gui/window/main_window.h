#pragma once

#include "app/gui/document/document_file.h"
#include "app/gui/window/actions.h"

#include <QMainWindow>

class QStackedWidget;

namespace keyloom::gui {

class Files;
class NoticeBar;
class StartPage;
class StatusBar;

/// The start page, or the open models as tabs.
class MainWindow : public QMainWindow {
public:
    MainWindow();
    ~MainWindow() override;

    Actions& commands() { return m_actions; }
    Files& files() const { return *m_files; }
    NoticeBar& notice() const { return *m_notice; }
    /// Work that belongs to no document yet, such as opening one.
    Jobs& jobs() { return m_jobs; }

    /// Null on the start page.
    Workspace* current() const;
    const std::vector<Workspace*>& workspaces() const { return m_workspaces; }
    Workspace& addWorkspace(Model model, Source source);
    void showWorkspace(Workspace* workspace);
    /// Without asking.
    void removeWorkspace(Workspace* workspace);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void makeToolBar();
    void refresh();

    Actions m_actions;
    Jobs m_jobs;
    Files* m_files;
    NoticeBar* m_notice;
    QTabBar* m_tabs;
    QStackedWidget* m_pages;
    StartPage* m_start = nullptr;
    StatusBar* m_status;
    QToolBar* m_toolBar = nullptr;
    std::vector<Workspace*> m_workspaces;
};

} // namespace keyloom::gui
