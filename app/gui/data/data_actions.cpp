#include "app/gui/data/data_actions.h"

#include "app/gui/data/export_file.h"
#include "app/gui/data/generate_dialog.h"
#include "app/gui/data/import_dialog.h"
#include "app/gui/data/item_import.h"
#include "app/gui/items/items_view.h"
#include "app/gui/items/samples_panel.h"
#include "app/gui/look/text.h"
#include "app/gui/records/records_view.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/window/files.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/workspace.h"
#include "core/formats/chart_text.h"
#include "core/formats/records/item_lines.h"
#include "core/formats/records/record_writer.h"
#include "core/support/text.h"

namespace keyloom::gui {
namespace {

/// Into the model on show, or on the start page, into a new one.
void importFile(MainWindow& window, const QString& path) {
    if (!window.current())
        window.files().newModel();
    importRecords(*window.current(), RecordSource::file(path.toStdString()));
}

void exportRecordsAs(MainWindow& window, Workspace& workspace, RecordFormat format, const QString& suffix) {
    const RecordOwner owner = workspace.samples().records().owner();
    if (owner.literal) {
        workspace.notice().post(NoticeBar::Tone::Warning,
                                MainWindow::tr("Select the entity whose records you want to export."));
        return;
    }
    const auto write = [model = workspace.document().snapshot(), chart = workspace.document().sharedChart(),
                        position = owner.position, format](const std::string& path, Task& task) {
        const Entity& entity = model->entities[position];
        writeFile(path, [&](const Sink& sink) {
            writeRecords(entity.samples, chart->entries[position].attributes, format, sink, task);
        });
        return qs(counted(entity.samples.size(), entity.name + " record"));
    };
    const QString name = qs(workspace.document().model().entities[owner.position].name);
    exportFile(window, workspace, MainWindow::tr("Export the %1 records").arg(name), name, suffix, write);
}

void exportItemsAs(MainWindow& window, Workspace& workspace, ItemFormat format, const QString& suffix) {
    const auto listing = workspace.samples().items().model().listing();
    if (!listing) {
        workspace.notice().post(NoticeBar::Tone::Warning, MainWindow::tr("The items are not ready yet."));
        return;
    }
    const QString name =
        qs(listing->layout().isTable() ? listing->items().layout->name : listing->layout().name);
    const auto write = [listing, format, name](const std::string& path, Task& task) {
        writeFile(path, [&](const Sink& sink) {
            writeItems(listing->items(), listing->index(), format, sink, task);
        });
        return MainWindow::tr("%1 of %2")
            .arg(qs(counted(listing->items().view(listing->index()).size(), "item")), name);
    };
    exportFile(window, workspace, MainWindow::tr("Export the items of %1").arg(name), name, suffix, write);
}

void exportChartAs(MainWindow& window, Workspace& workspace, const QString& suffix) {
    const auto write = [chart = workspace.document().sharedChart(), suffix](const std::string& path, Task&) {
        const TextTable rows = chartRows(*chart);
        writeFile(path, suffix == ".md" ? markdownTable(rows) : toDelimited(rows, ','));
        return MainWindow::tr("the entity chart");
    };
    exportFile(window, workspace, MainWindow::tr("Export the entity chart"), {}, suffix, write);
}

void addExports(MainWindow& window) {
    Actions& actions = window.commands();
    actions.addSeparator("export");
    actions.addMenu("export.exportRecords", MainWindow::tr("&Records"));
    const auto addRecords = [&](const QString& suffix, const QString& title, RecordFormat format) {
        actions.addForModel(
            "exportRecords" + suffix, title, {},
            [&window, format, suffix](Workspace& each) { exportRecordsAs(window, each, format, suffix); },
            hasEntities);
    };
    addRecords(".csv", MainWindow::tr("Export as &CSV…"), RecordFormat::Csv);
    addRecords(".json", MainWindow::tr("Export as &JSON…"), RecordFormat::Json);
    addRecords(".jsonl", MainWindow::tr("Export as JSON &Lines…"), RecordFormat::JsonLines);
    actions.addMenu("export.exportItems", MainWindow::tr("&Items"));
    actions.addForModel(
        "exportItems.jsonl", MainWindow::tr("Export as JSON &Lines…"), {},
        [&window](Workspace& each) { exportItemsAs(window, each, ItemFormat::PlainJson, ".jsonl"); });
    actions.addForModel(
        "exportItems.dynamodb", MainWindow::tr("Export as &DynamoDB JSON…"), {},
        [&window](Workspace& each) { exportItemsAs(window, each, ItemFormat::DynamoDbJson, ".json"); });
    actions.addMenu("export.exportChart", MainWindow::tr("&Entity Chart"));
    actions.addForModel(
        "exportChart.md", MainWindow::tr("Export as &Markdown…"), {},
        [&window](Workspace& each) { exportChartAs(window, each, ".md"); }, hasEntities);
    actions.addForModel(
        "exportChart.csv", MainWindow::tr("Export as &CSV…"), {},
        [&window](Workspace& each) { exportChartAs(window, each, ".csv"); }, hasEntities);
}

} // namespace

void addDataActions(MainWindow& window) {
    Actions& actions = window.commands();
    actions.addForModel("model.generate", MainWindow::tr("&Generate Samples…"), {"Ctrl+G"},
                        showGenerateDialog, hasEntities);
    actions.add("import.records", MainWindow::tr("&Records from CSV or JSON…"), {"Ctrl+Shift+O"}, [&window] {
        if (window.current())
            window.current()->commitCell();
        const QString path = window.files().askWhatToRead(
            MainWindow::tr("Import records"),
            MainWindow::tr("CSV, JSON and JSON Lines (*.csv *.tsv *.txt *.json *.jsonl *.ndjson)"));
        if (!path.isEmpty())
            importFile(window, path);
    });
    actions.addForModel("import.items", MainWindow::tr("&Items from a Scan or an S3 Export…"), {},
                        [&window](Workspace& each) { chooseAndImportItems(window, each); });
    addExports(window);
}

void takeDroppedFile(MainWindow& window, const QString& path) {
    const auto look = [&window, path](Task&) -> Jobs::Finish {
        return [&window, path, kind = kindOfFile(path.toStdString())] {
            if (kind == FileKind::Design)
                window.files().open(path);
            else if (kind == FileKind::Records ||
                     (kind == FileKind::PlainItems && window.current() && hasEntities(*window.current())))
                importFile(window, path);
            else
                takeDroppedItems(window, path);
        };
    };
    // Opening a file that can't be read says why.
    window.jobs().start(&window, {}, look, [&window, path](const QString&) { window.files().open(path); });
}

} // namespace keyloom::gui
