#pragma once

#include "app/gui/document/recovery.h"
#include "app/gui/findings/findings.h"
#include "app/gui/patterns/patterns.h"

class QSplitter;
class QStackedWidget;
class QTabBar;

namespace keyloom::gui {

class Actions;
class ChartView;
class DiagramView;
class EntityTree;
class FindingsPanel;
class Inspector;
class NoticeBar;
class SamplesPanel;

/// One open model, and the panels that show it.
class Workspace : public QWidget {
public:
    Workspace(Model model, Source source, const Actions& actions);
    ~Workspace() override;

    Document& document() { return m_document; }
    DocumentFile& file() { return m_file; }
    Findings& findings() { return m_findings; }
    FindingsPanel& findingsPanel() const { return *m_findingsPanel; }
    NoticeBar& notice() const { return *m_notice; }
    EntityTree& tree() const { return *m_tree; }
    ChartView& chart() const { return *m_chart; }
    DiagramView& diagram() const { return *m_diagram; }
    SamplesPanel& samples() const { return *m_samples; }
    Inspector& inspector() const { return *m_inspector; }
    const Patterns& patterns() const { return m_patterns; }

    /// An edit that makes a new part, which is then selected with its name ready to be typed over.
    void add(const QString& title, const std::function<Subject(Model&)>& make);
    /// Takes the text in a cell's open editor into the model.
    void commitCell();
    void addDesignPage(const QString& title, QWidget* page);
    /// Shows one of the pages above the samples, such as the chart, and gives it the keyboard.
    void showDesignPage(QWidget* page);
    /// Moves the keyboard to the next panel, or with -1, to the previous.
    void focusPanel(int step);

private:
    QWidget* makeSidebar(const Actions& actions);
    QWidget* makeCentre();
    void announceDiskChange(bool removed);

    Document m_document;
    DocumentFile m_file;
    Recovery m_recovery;
    Findings m_findings;
    NoticeBar* m_notice;
    NoticeBar* m_diskNotice;
    EntityTree* m_tree;
    ChartView* m_chart;
    DiagramView* m_diagram = nullptr;
    SamplesPanel* m_samples;
    Inspector* m_inspector;
    Patterns m_patterns;
    QTabBar* m_designTabs;
    QStackedWidget* m_designPages;
    FindingsPanel* m_findingsPanel = nullptr;
    QSplitter* m_columns;
    /// In the order that F6 visits them.
    QList<QWidget*> m_panels;
};

} // namespace keyloom::gui
