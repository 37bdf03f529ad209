#include "app/gui/window/main_window.h"

#include "app/gui/code/code_actions.h"
#include "app/gui/cost/cost_actions.h"
#include "app/gui/data/data_actions.h"
#include "app/gui/design/design_actions.h"
#include "app/gui/infer/infer_actions.h"
#include "app/gui/look/text.h"
#include "app/gui/migrate/migrate_actions.h"
#include "app/gui/pictures/picture_actions.h"
#include "app/gui/remote/remote_actions.h"
#include "app/gui/strategies/strategy_dialog.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/window/files.h"
#include "app/gui/window/shortcut_guard.h"
#include "app/gui/window/start_page.h"
#include "app/gui/window/status_bar.h"
#include "app/gui/window/workspace.h"

#include <QCloseEvent>
#include <QMenu>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QToolBar>
#include <QToolButton>

namespace keyloom::gui {

MainWindow::MainWindow()
    : m_actions(*this, [this] { return current(); }), m_files(new Files(*this)),
      m_notice(new NoticeBar(tr("Window notice"))), m_tabs(makeTabBar(tr("Open models"))),
      m_pages(new QStackedWidget), m_status(new StatusBar(m_jobs)) {
    setWindowIcon(QIcon(":/icons/keyloom.svg"));
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    setStatusBar(m_status);
    addFileActions(*this);
    addEditActions(*this);
    addModelActions(*this);
    addStrategyActions(*this);
    addDesignActions(*this);
    addInferActions(*this);
    addDataActions(*this);
    addPictureActions(*this);
    addFindingsActions(*this);
    addRemoteActions(*this);
    m_actions.addSeparator("model");
    m_actions.addSeparator("endpoint");
    addMigrateActions(*this);
    addViewActions(*this);
    addCostActions(*this);
    addCodeActions(*this);
    makeToolBar();
    new ShortcutGuard(*this, m_actions);

    m_tabs->setObjectName("documentTabs");
    m_tabs->setTabsClosable(true);
    m_start = new StartPage(*m_files);
    m_pages->addWidget(m_start);
    setCentralWidget(new QWidget);
    QVBoxLayout* column = makeColumn(centralWidget());
    column->addWidget(m_tabs);
    column->addWidget(m_notice);
    column->addWidget(m_pages, 1);
    connect(m_tabs, &QTabBar::currentChanged, this,
            [this](int tab) { showWorkspace(m_workspaces[static_cast<std::size_t>(tab)]); });
    connect(m_tabs, &QTabBar::tabCloseRequested, this,
            [this](int tab) { m_files->close(*m_workspaces[static_cast<std::size_t>(tab)]); });

    if (!restoreGeometry(QSettings().value("geometry").toByteArray())) {
        const QSize wanted(1440, 900);
        resize(wanted.boundedTo(screen()->availableSize()));
        // With its frame, a window of the screen's size would hang over the edge.
        if (size() != wanted)
            setWindowState(Qt::WindowMaximized);
    }
    showWorkspace(nullptr);
}

MainWindow::~MainWindow() {
    m_jobs.stop();
    m_status->watch(nullptr);
    qDeleteAll(std::exchange(m_workspaces, {}));
}

void MainWindow::makeToolBar() {
    m_toolBar = addToolBar(tr("Tools"));
    m_toolBar->setMovable(false);
    m_toolBar->setIconSize({16, 16});
    const auto add = [this](const QString& id, const QString& title = {}) {
        QAction* action = m_actions.action(id);
        m_toolBar->addAction(action);
        auto* button = static_cast<QToolButton*>(m_toolBar->widgetForAction(action));
        button->setAccessibleName(title.isEmpty() ? action->iconText() : title);
        if (!title.isEmpty())
            action->setIconText(title);
        return button;
    };
    add("edit.undo");
    add("edit.redo");
    add("model.addEntity", tr("+ Entity"));
    add("model.addChild", tr("+ Child"));
    add("model.addIndex", tr("+ Index"));
    add("model.addPattern", tr("+ Access pattern"));
    add("model.strategies", tr("Strategies…"));
    add("model.generate", tr("Generate samples"));
    setLook(add("model.design", tr("Design keys…")), "primary");
    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_toolBar->addWidget(gap);
    setLook(add("view.palette", tr("Go to anything    Ctrl+K")), "search");
    add("model.migration", tr("Migration…"));
    for (const char* id : {"import", "export"}) {
        QMenu* menu = m_actions.menu(id);
        m_toolBar->addAction(menu->menuAction());
        auto* button = static_cast<QToolButton*>(m_toolBar->widgetForAction(menu->menuAction()));
        button->setPopupMode(QToolButton::InstantPopup);
        button->setAccessibleName(button->text());
    }
}

Workspace* MainWindow::current() const {
    const auto found = std::ranges::find(m_workspaces, m_pages->currentWidget());
    return found == m_workspaces.end() ? nullptr : *found;
}

Workspace& MainWindow::addWorkspace(Model model, Source source) {
    auto* workspace = new Workspace(std::move(model), std::move(source), m_actions);
    m_workspaces.push_back(workspace);
    m_pages->addWidget(workspace);
    connect(&workspace->file(), &DocumentFile::stateChanged, this, &MainWindow::refresh);
    connect(&workspace->document(), &Document::selectionChanged, this, &MainWindow::refresh);
    connect(&workspace->document().history(), &QUndoStack::indexChanged, workspace,
            [this] { m_actions.updateEnabled(); });
    m_notice->hide();
    showWorkspace(workspace);
    return *workspace;
}

void MainWindow::showWorkspace(Workspace* workspace) {
    m_pages->setCurrentWidget(workspace ? static_cast<QWidget*>(workspace) : m_start);
    m_pages->currentWidget()->setFocus();
    m_status->watch(workspace);
    m_toolBar->setVisible(workspace != nullptr);
    refresh();
}

void MainWindow::removeWorkspace(Workspace* workspace) {
    Workspace* shown = current();
    std::erase(m_workspaces, workspace);
    if (shown == workspace)
        shown = m_workspaces.empty() ? nullptr : m_workspaces.back();
    showWorkspace(shown);
    m_pages->removeWidget(workspace);
    delete workspace;
}

void MainWindow::refresh() {
    Workspace* shown = current();
    QStringList titles;
    for (Workspace* workspace : m_workspaces)
        titles << workspace->file().title() + (workspace->file().isModified() ? " •" : "");
    setTabs(m_tabs, titles, static_cast<int>(std::ranges::find(m_workspaces, shown) - m_workspaces.begin()));
    m_tabs->setVisible(titles.size() > 1);
    setWindowTitle(shown ? tr("%1[*] – Keyloom").arg(shown->file().title()) : tr("Keyloom[*]"));
    setWindowModified(shown && shown->file().isModified());
    m_actions.updateEnabled();
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (current())
        current()->commitCell();
    for (Workspace* workspace : std::vector(m_workspaces)) {
        // Models without changes stay open, in case the user cancels.
        if (workspace->file().isModified() && !m_files->close(*workspace, [this] { close(); })) {
            event->ignore();
            return;
        }
    }
    QSettings().setValue("geometry", saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
    for (const QUrl& url : event->mimeData()->urls())
        if (url.isLocalFile())
            takeDroppedFile(*this, url.toLocalFile());
}

} // namespace keyloom::gui
