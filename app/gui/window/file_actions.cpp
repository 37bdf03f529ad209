#include "app/gui/look/text.h"
#include "app/gui/window/files.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/start_page.h"
#include "app/gui/window/workspace.h"

#include <QMenu>

namespace keyloom::gui {

void addFileActions(MainWindow& window) {
    Actions& actions = window.commands();
    Files& files = window.files();
    actions.addMenu("file", MainWindow::tr("&File"));
    actions.add("file.new", MainWindow::tr("&New Model"), QKeySequence::New, [&files] { files.newModel(); });
    actions.add("file.open", MainWindow::tr("&Open…"), QKeySequence::Open,
                [&files] { files.chooseAndOpen(); });
    QMenu* recent = actions.addMenu("file.recent", MainWindow::tr("Open &Recent"));
    QObject::connect(recent, &QMenu::aboutToShow, recent, [recent, &files] {
        recent->clear();
        for (const QString& path : Files::recent())
            recent->addAction(asCaption(path), &files, [&files, path] { files.open(path); });
        if (recent->isEmpty())
            recent->addAction(MainWindow::tr("Nothing yet"))->setEnabled(false);
    });
    actions.addMenu("file.examples", MainWindow::tr("Open E&xample"));
    for (const Example& example : bundledExamples())
        actions.add("examples." + example.path, asCaption(example.name), {},
                    [&files, example] { files.open(example.path); });
    actions.addSeparator("file");
    actions.addForModel("file.save", MainWindow::tr("&Save"), QKeySequence::Save,
                        [&files](Workspace& each) { files.save(each); });
    actions.addForModel("file.saveAs", MainWindow::tr("Save &As…"), {"Ctrl+Shift+S"},
                        [&files](Workspace& each) { files.saveAs(each); });
    actions.addSeparator("file");
    actions.addMenu("file.import", MainWindow::tr("&Import"));
    actions.add("import.model", MainWindow::tr("&Model from Workbench, CloudFormation, OneTable or a Dump…"),
                {}, [&files] { files.chooseAndOpen(); });
    actions.addMenu("file.export", MainWindow::tr("&Export"));
    for (const ExportFormat& format : exportFormats()) {
        if (startsGroup(format))
            actions.addSeparator("export");
        const auto hasSubject = [&format](Workspace& each) {
            const Model& model = each.document().model();
            return format.scope != ExportFormat::Scope::Pattern || !model.links.empty() ||
                   !model.patterns.empty();
        };
        actions.addForModel(
            "export." + qs(format.id), qs(format.title) + "…", {},
            [&files, &format](Workspace& each) { files.exportModel(each, format); }, hasSubject);
    }
    actions.addSeparator("file");
    actions.addForModel("file.close", MainWindow::tr("&Close Model"), {"Ctrl+W"},
                        [&files](Workspace& each) { files.close(each); });
    actions.add("file.quit", MainWindow::tr("&Quit"), {"Ctrl+Q"}, [&window] { window.close(); });
}

} // namespace keyloom::gui
