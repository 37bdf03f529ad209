#include "app/gui/window/workspace.h"

#include "app/gui/chart/chart_view.h"
#include "app/gui/code/code_actions.h"
#include "app/gui/cost/cost_actions.h"
#include "app/gui/data/import_dialog.h"
#include "app/gui/diagram/diagram_view.h"
#include "app/gui/findings/findings_panel.h"
#include "app/gui/inspector/inspector.h"
#include "app/gui/items/samples_panel.h"
#include "app/gui/records/records_view.h"
#include "app/gui/tree/entity_tree.h"
#include "app/gui/widgets/grid.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/widgets/parts.h"
#include "app/gui/window/actions.h"

#include <QApplication>
#include <QSplitter>
#include <QStackedWidget>

namespace keyloom::gui {
namespace {

QSplitter* makeSplitter(Qt::Orientation orientation, const QList<QWidget*>& parts, const QList<int>& sizes,
                        int stretching) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(1);
    splitter->setChildrenCollapsible(false);
    for (QWidget* part : parts)
        splitter->addWidget(part);
    splitter->setStretchFactor(stretching, 1);
    splitter->setSizes(sizes);
    return splitter;
}

/// Grows the top pane as the model does, up to that share of the height, until the user sets its size.
void growWithModel(QSplitter* splitter, const Document& document, double mostShare,
                   const std::function<int()>& wanted) {
    const auto growth = QObject::connect(&document, &Document::modelChanged, splitter, [=] {
        QList<int> sizes = splitter->sizes();
        const int extra = std::min(wanted(), static_cast<int>(splitter->height() * mostShare)) - sizes[0];
        if (extra <= 0)
            return;
        sizes[0] += extra;
        sizes[1] -= extra;
        splitter->setSizes(sizes);
    });
    QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                     [growth] { QObject::disconnect(growth); });
}

QWidget* makeListSection(const QString& title, QWidget* list, const QString& addName, const Actions& actions,
                         const QString& addAction, const QStringList& menu) {
    auto* section = new QWidget;
    section->setObjectName("side");
    QVBoxLayout* column = makeColumn(section);
    column->addWidget(makeSectionHeader(
        title, makeIconButton("plus", addName, [add = actions.action(addAction)] { add->trigger(); })));
    column->addWidget(list, 1);
    list->setContextMenuPolicy(Qt::ActionsContextMenu);
    for (const QString& id : menu + QStringList{"edit.rename", "edit.duplicate", "edit.delete"})
        list->addAction(actions.action(id));
    return section;
}

} // namespace

Workspace::Workspace(Model model, Source source, const Actions& actions)
    : m_document(std::move(model)), m_file(m_document, std::move(source)), m_recovery(m_document, m_file),
      m_findings(m_document), m_notice(new NoticeBar(tr("Notice"))),
      m_diskNotice(new NoticeBar(tr("File notice"))), m_tree(new EntityTree(m_document, m_findings)),
      m_chart(new ChartView(m_document, m_findings)), m_samples(new SamplesPanel(m_document)),
      m_inspector(new Inspector(m_document)), m_patterns(m_document, m_findings, *m_samples, *m_inspector),
      m_designTabs(makeTabBar(tr("Design views"))), m_designPages(new QStackedWidget) {
    QWidget* sidebar = makeSidebar(actions);
    QWidget* centre = makeCentre();
    m_inspector->setMinimumWidth(250);
    m_panels << m_inspector;
    m_columns = makeSplitter(Qt::Horizontal, {sidebar, centre, m_inspector}, {280, 700, 300}, 1);
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(m_diskNotice);
    column->addWidget(m_notice);
    column->addWidget(m_columns, 1);
    setFocusProxy(m_tree);
    addCostPage(*this);
    addCodePage(*this);
    m_samples->records().setImporter(
        [this](const std::string& text, const std::vector<std::string>& unheaded) {
            importRecords(*this, RecordSource::pasted(text), unheaded);
        });

    connect(&m_document, &Document::refused, this, [this](const QString& message) {
        m_notice->post(NoticeBar::Tone::Error, message);
        // It was about the edit before, so the next one ends it.
        connect(
            &m_document, &Document::modelChanged, m_notice,
            [this, message] {
                if (m_notice->message() == message)
                    m_notice->hide();
            },
            Qt::SingleShotConnection);
    });
    connect(&m_file, &DocumentFile::changedOnDisk, this, &Workspace::announceDiskChange);
    connect(&m_file, &DocumentFile::settled, m_diskNotice, &QWidget::hide);
    connect(&m_document, &Document::modelChanged, m_notice, &NoticeBar::dropNews);
    connect(qApp, &QApplication::focusChanged, m_samples, [this](QWidget*, QWidget* focused) {
        if (m_samples->isAncestorOf(focused))
            BorrowedRoom::unfold(*m_samples);
    });
    connect(m_tree, &RowList::rowActivated, m_inspector, &Inspector::focusName);
}

Workspace::~Workspace() {
    // Jobs and panels use the members, which go before QWidget deletes its children.
    delete m_columns;
    m_document.jobs().stop();
}

QWidget* Workspace::makeSidebar(const Actions& actions) {
    QWidget* entities =
        makeListSection(tr("Entity tree"), m_tree, tr("Add an entity"), actions, "model.addEntity",
                        {"model.addChild", "model.addEntity", "model.addIndex", "model.addPattern"});
    QWidget* patterns =
        makeListSection(tr("Access patterns"), &m_patterns.list(), tr("Add an access pattern"), actions,
                        "model.addPattern", {"model.addPattern"});
    m_panels << m_tree << &m_patterns.list();
    const auto height = [this] {
        return 40 +
               std::clamp(static_cast<int>(m_tree->rows().size()) + 1, 7, 16) * (fontMetrics().height() + 10);
    };
    QSplitter* sidebar = makeSplitter(Qt::Vertical, {entities, patterns}, {height(), 100}, 1);
    growWithModel(sidebar, m_document, 0.55, height);
    sidebar->setMinimumWidth(200);
    return sidebar;
}

QWidget* Workspace::makeCentre() {
    auto* design = new QWidget;
    QVBoxLayout* column = makeColumn(design);
    column->addWidget(makeBar({m_designTabs}));
    column->addWidget(m_designPages, 1);
    addDesignPage(tr("Entity chart"), m_chart);
    m_diagram = new DiagramView(m_document);
    addDesignPage(tr("Diagram"), m_diagram);
    m_diagram->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_diagram->addActions(m_tree->actions());
    connect(m_diagram, &DiagramView::activated, m_inspector, &Inspector::focusName);
    connect(m_designTabs, &QTabBar::currentChanged, m_designPages, &QStackedWidget::setCurrentIndex);

    m_findingsPanel = new FindingsPanel(m_document, m_findings, *m_samples);
    m_panels << m_designPages << m_samples << m_findingsPanel;
    const auto height = [this] {
        return 74 + std::clamp(static_cast<int>(m_document.chart().entries.size()), 4, 8) *
                        (fontMetrics().height() + 10);
    };
    QSplitter* centre =
        makeSplitter(Qt::Vertical, {design, m_samples, m_findingsPanel}, {height(), 300, 118}, 1);
    growWithModel(centre, m_document, 0.4, height);
    return centre;
}

void Workspace::addDesignPage(const QString& title, QWidget* page) {
    m_designPages->addWidget(page);
    m_designTabs->addTab(title);
}

void Workspace::add(const QString& title, const std::function<Subject(Model&)>& make) {
    Subject made;
    if (!m_document.edit(title, [&](Model& model) { made = make(model); }))
        return;
    m_document.select(made);
    m_inspector->focusName();
}

void Workspace::commitCell() {
    for (Grid* grid : findChildren<Grid*>())
        if (grid->isEditing())
            grid->setFocus();
}

void Workspace::showDesignPage(QWidget* page) {
    m_designTabs->setCurrentIndex(m_designPages->indexOf(page));
    page->setFocus();
}

void Workspace::focusPanel(int step) {
    const QWidget* focused = QApplication::focusWidget();
    const auto holder = std::ranges::find_if(
        m_panels, [&](const QWidget* panel) { return panel == focused || panel->isAncestorOf(focused); });
    QWidget* next = m_panels[holder == m_panels.end()
                                 ? 0
                                 : (holder - m_panels.begin() + step + m_panels.size()) % m_panels.size()];
    if (next == m_inspector)
        m_inspector->focusName();
    else
        (next == m_designPages ? m_designPages->currentWidget() : next)->setFocus();
}

void Workspace::announceDiskChange(bool removed) {
    if (removed) {
        m_diskNotice->post(NoticeBar::Tone::Warning,
                           tr("%1 is no longer on disk. Save to write it again.").arg(m_file.title()));
        return;
    }
    m_diskNotice->post(NoticeBar::Tone::Warning, tr("%1 was changed by another program.").arg(m_file.title()),
                       {{tr("Reload"), [this] { m_file.reload(); }},
                        {tr("Keep my version"), [this] { m_file.keepOwnVersion(); }}});
}

} // namespace keyloom::gui
