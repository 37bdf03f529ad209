#include "app/gui/inspector/inspector.h"
#include "app/gui/items/items_view.h"
#include "app/gui/items/samples_panel.h"
#include "app/gui/look/theme.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/edit/entity_edits.h"
#include "core/edit/pattern_edits.h"
#include "core/edit/subjects.h"

#include <QMenu>

namespace keyloom::gui {
namespace {

void addHistoryActions(MainWindow& window) {
    Actions& actions = window.commands();
    QAction* undo = actions.addForModel(
        "edit.undo", MainWindow::tr("&Undo"), QKeySequence::Undo,
        [](Workspace& each) { each.document().history().undo(); },
        [](Workspace& each) { return each.document().history().canUndo(); });
    QAction* redo = actions.addForModel(
        "edit.redo", MainWindow::tr("&Redo"), {"Ctrl+Shift+Z"},
        [](Workspace& each) { each.document().history().redo(); },
        [](Workspace& each) { return each.document().history().canRedo(); });
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    undo->setIcon(icon("undo"));
    redo->setIcon(icon("redo"));
    undo->setIconVisibleInMenu(false);
    redo->setIconVisibleInMenu(false);
    QObject::connect(actions.menu("edit"), &QMenu::aboutToShow, &window, [&window, undo, redo] {
        const QUndoStack* history = window.current() ? &window.current()->document().history() : nullptr;
        undo->setText(MainWindow::tr("&Undo %1").arg(history ? asCaption(history->undoText()) : QString()));
        redo->setText(MainWindow::tr("&Redo %1").arg(history ? asCaption(history->redoText()) : QString()));
    });
    QObject::connect(actions.menu("edit"), &QMenu::aboutToHide, &window, [undo, redo] {
        undo->setText(MainWindow::tr("&Undo"));
        redo->setText(MainWindow::tr("&Redo"));
    });
}

Actions::Run onFocusedWidget(const char* slot) {
    return [slot](Workspace& each) {
        QWidget* focused = each.window()->focusWidget();
        if (focused && focused->metaObject()->indexOfMethod(QByteArray(slot) + "()") >= 0)
            QMetaObject::invokeMethod(focused, slot);
    };
}

bool hasPart(Workspace& workspace) {
    const Selection& selection = workspace.document().selection();
    return selection.subject.kind != Subject::Kind::Model && !selection.item;
}

} // namespace

void addEditActions(MainWindow& window) {
    Actions& actions = window.commands();
    actions.addMenu("edit", MainWindow::tr("&Edit"));
    addHistoryActions(window);
    actions.addSeparator("edit");
    actions.addForModel("edit.copy", MainWindow::tr("&Copy"), QKeySequence::Copy, onFocusedWidget("copy"));
    actions.addForModel("edit.paste", MainWindow::tr("&Paste"), QKeySequence::Paste,
                        onFocusedWidget("paste"));
    actions.addForModel("edit.find", MainWindow::tr("&Find in Items"), QKeySequence::Find,
                        [](Workspace& each) {
                            each.samples().showItems();
                            each.samples().items().focusFind();
                        });
    actions.addSeparator("edit");
    actions.addForModel(
        "edit.rename", MainWindow::tr("Re&name"), Qt::Key_F2,
        [](Workspace& each) { each.inspector().focusName(); }, hasPart);
    actions.addForModel(
        "edit.duplicate", MainWindow::tr("Dup&licate"), {"Ctrl+D"},
        [](Workspace& each) {
            each.add(MainWindow::tr("Duplicate"), [&](Model& model) {
                const Document& document = each.document();
                if (const auto entity = document.selectedEntity())
                    return Subject::ofEntity(duplicateEntity(model, *entity));
                return Subject::ofPattern(duplicatePattern(model, document.chart(), document.subject().name));
            });
        },
        [](Workspace& each) {
            return each.document().selectedEntity() ||
                   each.document().subject().kind == Subject::Kind::Pattern;
        });
    actions.addForModel(
        "edit.delete", MainWindow::tr("&Delete"), QKeySequence::Delete,
        [](Workspace& each) {
            const Subject subject = each.document().subject();
            each.document().edit(MainWindow::tr("Delete %1").arg(qs(subject.name)),
                                 [&](Model& model) { deleteSubject(model, subject); });
        },
        [](Workspace& each) { return hasPart(each) && each.document().subject().part.empty(); });
    // Only in the lists that hold the action: in the inspector, Delete must not remove what is being edited.
    actions.action("edit.delete")->setShortcutContext(Qt::WidgetShortcut);
}

} // namespace keyloom::gui
