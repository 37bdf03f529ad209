#include "app/gui/chart/chart_view.h"
#include "app/gui/diagram/diagram_view.h"
#include "app/gui/inspector/inspector.h"
#include "app/gui/items/samples_panel.h"
#include "app/gui/look/theme.h"
#include "app/gui/patterns/query_bar.h"
#include "app/gui/tree/entity_tree.h"
#include "app/gui/window/command_palette.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"

#include <QActionGroup>
#include <QMessageBox>

namespace keyloom::gui {
namespace {

void addAppearances(MainWindow& window) {
    window.commands().addMenu("view.appearance", MainWindow::tr("&Appearance"));
    auto* group = new QActionGroup(&window);
    const QStringList titles{MainWindow::tr("As the &System"), MainWindow::tr("&Light"),
                             MainWindow::tr("&Dark")};
    for (int choice = 0; choice < titles.size(); ++choice) {
        QAction* action =
            window.commands().add("appearance." + QString::number(choice), titles[choice], {}, [choice] {
                saveAppearance(static_cast<Appearance>(choice));
                applyAppearance(static_cast<Appearance>(choice));
            });
        action->setCheckable(true);
        action->setChecked(savedAppearance() == static_cast<Appearance>(choice));
        group->addAction(action);
    }
}

Actions::Run showingNextModel(MainWindow& window, int step) {
    return [&window, step](Workspace& each) {
        const std::vector<Workspace*>& all = window.workspaces();
        const auto position = std::ranges::find(all, &each) - all.begin();
        window.showWorkspace(all[static_cast<std::size_t>(position + step + std::ssize(all)) % all.size()]);
    };
}

} // namespace

void addViewActions(MainWindow& window) {
    Actions& actions = window.commands();
    actions.addMenu("view", MainWindow::tr("&View"));
    actions.add("view.palette", MainWindow::tr("&Go to Anything…"), {"Ctrl+K"},
                [&window] { showCommandPalette(window); });
    actions.addSeparator("view");
    actions.addForModel("view.tree", MainWindow::tr("Entity &Tree"), {"Ctrl+1"},
                        [](Workspace& each) { each.tree().setFocus(); });
    actions.addForModel("view.chart", MainWindow::tr("Entity &Chart"), {"Ctrl+2"},
                        [](Workspace& each) { each.showDesignPage(&each.chart()); });
    actions.addForModel("view.diagram", MainWindow::tr("&Diagram"), {"Ctrl+Shift+D"},
                        [](Workspace& each) { each.showDesignPage(&each.diagram()); });
    actions.addForModel("view.items", MainWindow::tr("&Items"), {"Ctrl+3"}, [](Workspace& each) {
        each.samples().showItems();
        each.samples().setFocus();
    });
    actions.addForModel("view.records", MainWindow::tr("&Records"), {"Ctrl+4"}, [](Workspace& each) {
        each.samples().showRecords();
        each.samples().setFocus();
    });
    actions.addForModel("view.inspector", MainWindow::tr("I&nspector"), {"Ctrl+5"},
                        [](Workspace& each) { each.inspector().focusName(); });
    actions.addForModel("view.patterns", MainWindow::tr("Acc&ess Patterns"), {"Ctrl+Shift+P"},
                        [](Workspace& each) { each.patterns().list().setFocus(); });
    actions.addForModel("view.query", MainWindow::tr("&Query Bar"), {"Ctrl+L"},
                        [](Workspace& each) { each.patterns().queryBar().startTyping(); });
    actions.addSeparator("view");
    actions.addForModel("view.nextIndex", MainWindow::tr("Next Table or Inde&x"), {"Ctrl+]"},
                        [](Workspace& each) { each.samples().showNextTab(1); });
    actions.addForModel("view.previousIndex", MainWindow::tr("Previous Ta&ble or Index"), {"Ctrl+["},
                        [](Workspace& each) { each.samples().showNextTab(-1); });
    actions.addForModel("view.nextPanel", MainWindow::tr("Next &Panel"), Qt::Key_F6,
                        [](Workspace& each) { each.focusPanel(1); });
    actions.addForModel("view.previousPanel", MainWindow::tr("Pre&vious Panel"), {"Shift+F6"},
                        [](Workspace& each) { each.focusPanel(-1); });
    actions.addForModel("view.nextModel", MainWindow::tr("Next &Model"), {"Ctrl+Tab"},
                        showingNextModel(window, 1));
    actions.addForModel("view.previousModel", MainWindow::tr("Previous Mode&l"), {"Ctrl+Shift+Tab"},
                        showingNextModel(window, -1));
    actions.addSeparator("view");
    addAppearances(window);

    actions.addMenu("help", MainWindow::tr("&Help"));
    actions.add("help.about", MainWindow::tr("&About Keyloom"), {}, [&window] {
        QMessageBox::about(&window, MainWindow::tr("About Keyloom"),
                           MainWindow::tr("Keyloom %1\nDynamoDB single-table design.\n\nPress Ctrl+K to list "
                                          "every command with its shortcut.")
                               .arg(KEYLOOM_VERSION));
    });
}

} // namespace keyloom::gui
