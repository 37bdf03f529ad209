#include "app/gui/inspector/inspector.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/edit/entity_edits.h"
#include "core/edit/table_edits.h"

namespace keyloom::gui {
namespace {

/// The table that the selection is in.
std::string selectedTable(const Document& document) {
    const Subject& subject = document.subject();
    if (const auto entity = document.selectedEntity())
        return document.chart().tableOf(document.chart().entries[*entity]).name;
    if (subject.kind == Subject::Kind::Table || subject.kind == Subject::Kind::Index)
        return subject.kind == Subject::Kind::Table ? subject.name : subject.table;
    return document.model().tables[0].name;
}

} // namespace

void addModelActions(MainWindow& window) {
    Actions& actions = window.commands();
    actions.addMenu("model", MainWindow::tr("&Model"));
    actions.addForModel("model.addEntity", MainWindow::tr("Add &Entity"), {"Ctrl+E"}, [](Workspace& each) {
        each.add(MainWindow::tr("Add entity"), [&](Model& model) {
            return Subject::ofEntity(addEntity(model, {}, selectedTable(each.document())));
        });
    });
    actions.addForModel(
        "model.addChild", MainWindow::tr("Add &Child Entity"), {"Ctrl+Shift+E"},
        [](Workspace& each) {
            const std::string parent =
                each.document().model().entities[*each.document().selectedEntity()].name;
            each.add(MainWindow::tr("Add entity"),
                     [&](Model& model) { return Subject::ofEntity(addEntity(model, parent)); });
        },
        [](Workspace& each) { return each.document().selectedEntity().has_value(); });
    actions.addForModel("model.addIndex", MainWindow::tr("Add &Index"), {"Ctrl+I"}, [](Workspace& each) {
        const std::string table = selectedTable(each.document());
        each.add(MainWindow::tr("Add index"),
                 [&](Model& model) { return Subject::ofIndex(table, addIndex(model, table)); });
    });
    actions.addForModel("model.addTable", MainWindow::tr("Add &Table"), {}, [](Workspace& each) {
        each.add(MainWindow::tr("Add table"), [](Model& model) { return Subject::ofTable(addTable(model)); });
    });
    addPatternActions(actions);
    actions.addSeparator("model");
    actions.addForModel("model.settings", MainWindow::tr("Model Name and Key Sty&le"), {"Ctrl+,"},
                        [](Workspace& each) {
                            each.document().select({});
                            each.inspector().focusName();
                        });
}

} // namespace keyloom::gui
