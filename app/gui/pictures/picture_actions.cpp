#include "app/gui/pictures/picture_actions.h"

#include "app/gui/data/export_file.h"
#include "app/gui/items/items_view.h"
#include "app/gui/items/samples_panel.h"
#include "app/gui/look/text.h"
#include "app/gui/pictures/view_pictures.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/support/error.h"
#include "core/support/text.h"

namespace keyloom::gui {
namespace {

/// A view as it is now, to be drawn on a worker.
struct Sitting {
    /// "the diagram".
    QString what;
    std::function<Picture(Task&)> draw;
};

Sitting diagramOf(Workspace& workspace) {
    return {MainWindow::tr("the diagram"),
            [model = workspace.document().snapshot(), chart = workspace.document().sharedChart()](
                Task& task) { return diagramPicture(*model, *chart, task); }};
}

Sitting chartOf(Workspace& workspace) {
    return {MainWindow::tr("the entity chart"),
            [chart = workspace.document().sharedChart()](Task&) { return chartPicture(chart); }};
}

Sitting itemsOf(Workspace& workspace) {
    const auto listing = workspace.samples().items().model().listing();
    const std::size_t count = listing ? listing->size() : 0;
    const QString all = qs(counted(count, "item"));
    return {count > mostPicturedItems ? MainWindow::tr("the first %1 of %2").arg(mostPicturedItems).arg(all)
                                      : all,
            [listing](Task&) {
                if (!listing)
                    throw Error("The items are not ready yet.");
                return itemsPicture(listing);
            }};
}

void addFormats(MainWindow& window, const QString& menu, const QString& stem, Sitting (*sit)(Workspace&),
                const Actions::Enabled& enabled) {
    const auto add = [&](const QString& extension, const QString& title, PictureFormat format) {
        const auto run = [&window, stem, extension, format, sit](Workspace& each) {
            const Sitting sitting = sit(each);
            exportFile(window, each, MainWindow::tr("Export %1").arg(sitting.what), stem, extension,
                       [sitting, format](const std::string& path, Task& task) {
                           writePicture(sitting.draw(task), format, path, task);
                           return sitting.what;
                       });
        };
        window.commands().addForModel(menu + extension, title, {}, run, enabled);
    };
    window.commands().addSeparator(menu);
    add(".svg", MainWindow::tr("Export as &SVG…"), PictureFormat::Svg);
    add(".png", MainWindow::tr("Export as &PNG…"), PictureFormat::Png);
    add(".pdf", MainWindow::tr("Export as PD&F…"), PictureFormat::Pdf);
}

} // namespace

void addPictureActions(MainWindow& window) {
    window.commands().addMenu("export.exportDiagram", MainWindow::tr("&Diagram"));
    addFormats(window, "exportItems", "items", itemsOf, {});
    addFormats(window, "exportChart", "chart", chartOf, hasEntities);
    addFormats(window, "exportDiagram", "diagram", diagramOf, hasEntities);
}

} // namespace keyloom::gui
