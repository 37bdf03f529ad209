#include "app/gui/data/import_dialog.h"

#include "app/gui/data/dialog_parts.h"
#include "app/gui/data/import_options.h"
#include "app/gui/data/import_tables.h"
#include "app/gui/items/samples_panel.h"
#include "app/gui/look/text.h"
#include "app/gui/records/records_view.h"
#include "app/gui/widgets/notice_bar.h"
#include "app/gui/window/workspace.h"
#include "core/formats/records/record_entity.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QFileInfo>
#include <QMenu>
#include <QProgressBar>
#include <QShortcut>

namespace keyloom::gui {
namespace {

using Import = ImportTable::Import;
using Extent = RecordImport::Extent;

void showAllFaults(Workspace& workspace, const Import& import) {
    auto* dialog = new QDialog(&workspace);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QDialog::tr("Bad rows"));
    auto* faults = new ImportTable(dialog->windowTitle());
    faults->showFaults(import);
    makeColumn(dialog, {10, 10, 10, 10})->addWidget(faults);
    dialog->resize(1000, 420);
    dialog->show();
}

void announce(Workspace& workspace, const Import& import) {
    constexpr std::size_t mostShown = 3;
    QStringList lines(QDialog::tr("Imported %1. %2")
                          .arg(qs(counted(import->records().size(), import->entity() + " record")),
                               qs(import->faultSummary()))
                          .trimmed());
    for (std::size_t fault = 0; fault < std::min(mostShown, import->faultCount()); ++fault)
        lines << faultInWords(import->fault(fault));
    std::vector<NoticeBar::Answer> answers;
    if (import->faultCount() > mostShown)
        answers.push_back({QDialog::tr("Show all %1").arg(qs(counted(import->faultCount(), "bad row"))),
                           [&workspace, import] { showAllFaults(workspace, import); }});
    workspace.notice().post(import->faultCount() == 0 ? NoticeBar::Tone::Info : NoticeBar::Tone::Warning,
                            lines.join('\n'), answers);
}

/// Every change reads the start of the source for the preview, then all of it. So the bad rows are known
/// before the import, and the import has nothing left to read.
class ImportDialog : public QDialog {
public:
    ImportDialog(Workspace& workspace, std::shared_ptr<const RecordSource> source, std::size_t entity,
                 std::vector<std::string> mapping);

    void accept() override;
    void done(int result) override;

private:
    void layOut();
    std::size_t entity() const { return static_cast<std::size_t>(m_entities->currentIndex()); }
    /// The last choice, after the model's entities.
    bool makesEntity() const { return entity() == m_model->entities.size(); }
    void chooseEntity();
    void chooseAttribute(const QModelIndex& cell);
    void restart();
    void read(Extent extent);
    void showPreview(const Import& import);
    void showWhole(const Import& import);
    void showFaults(const Import& import);
    void showFailure(const QString& message);

    Workspace& m_workspace;
    Document::Snapshot m_model;
    std::shared_ptr<const Chart> m_chart;
    std::shared_ptr<const RecordSource> m_source;
    std::vector<std::string> m_mapping;
    std::vector<RecordColumn> m_columns;
    Import m_whole;
    std::shared_ptr<Task> m_task;
    /// Import was chosen while the source was still being read.
    bool m_isWanted = false;

    QComboBox* m_entities = makeComboBox({});
    QComboBox* m_mode = makeComboBox({});
    ImportOptions* m_options = new ImportOptions;
    ImportTable* m_mappingTable = new ImportTable({});
    ImportTable* m_preview = new ImportTable({});
    ImportTable* m_faults = new ImportTable({});
    QWidget* m_faultsField = labelled(tr("&Bad rows"), m_faults);
    QLabel* m_notes = makeLabel({}, "warning");
    QLabel* m_summary = makeLabel();
    QProgressBar* m_progress = new QProgressBar;
    QPushButton* m_import = nullptr;
};

ImportDialog::ImportDialog(Workspace& workspace, std::shared_ptr<const RecordSource> source,
                           std::size_t entity, std::vector<std::string> mapping)
    : QDialog(&workspace), m_workspace(workspace), m_model(workspace.document().snapshot()),
      m_chart(workspace.document().sharedChart()), m_source(std::move(source)),
      m_mapping(std::move(mapping)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(m_source->isPasted() ? tr("Paste records")
                                        : tr("Import %1").arg(QFileInfo(qs(m_source->path)).fileName()));
    layOut();
    setChoices(m_entities,
               qs(namesOf(m_model->entities)) << tr("New: %1").arg(qs(entityNameFor(*m_model, *m_source))),
               static_cast<int>(entity));
    connect(m_entities, &QComboBox::activated, this, [this] {
        m_mapping.clear();
        chooseEntity();
    });
    m_options->onChange([this](bool changesColumns) {
        if (changesColumns)
            m_mapping.clear();
        restart();
    });
    m_mappingTable->setSelectionBehavior(Grid::SelectRows);
    m_mappingTable->setSelectionMode(Grid::SingleSelection);
    connect(m_mappingTable, &Grid::clicked, this, &ImportDialog::chooseAttribute);
    for (const char* key : {"Space", "Return", "Alt+Down"})
        new QShortcut(
            QKeySequence(key), m_mappingTable, [this] { chooseAttribute(m_mappingTable->currentIndex()); },
            Qt::WidgetShortcut);
    auto* ticks = new QTimer(this);
    connect(ticks, &QTimer::timeout, this, [this] {
        m_progress->setVisible(m_task != nullptr);
        m_progress->setValue(m_task ? qRound(m_task->fraction() * 100) : 0);
    });
    ticks->start(100);
    chooseEntity();
}

void ImportDialog::layOut() {
    QVBoxLayout* column = makeColumn(this, {16, 14, 16, 14}, 12);
    const auto addRow = [&](int stretch) {
        QHBoxLayout* row = makeRow(nullptr, {}, 10);
        column->addLayout(row, stretch);
        return row;
    };
    QHBoxLayout* choices = addRow(0);
    choices->addWidget(labelled(tr("&Entity"), m_entities), 3);
    choices->addWidget(labelled(tr("&Present samples"), m_mode), 3);
    choices->addWidget(m_options, 13);
    QHBoxLayout* tables = addRow(3);
    QWidget* mapping = labelled(tr("&Columns"), m_mappingTable);
    mapping->setFixedWidth(410);
    tables->addWidget(mapping);
    tables->addWidget(labelled(tr("Pre&view"), m_preview), 1);
    column->addWidget(m_notes);
    column->addWidget(m_faultsField, 2);
    QHBoxLayout* answers = addRow(0);
    answers->addWidget(m_summary, 1);
    answers->addWidget(m_progress);
    m_import = addAnswers(*this, *answers, tr("Import"));

    m_notes->setAccessibleName(tr("Notes"));
    m_summary->setAccessibleName(tr("Summary"));
    m_progress->setAccessibleName(tr("Reading"));
    m_notes->setWordWrap(true);
    m_summary->setWordWrap(true);
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(140);
    for (QWidget* part : std::initializer_list<QWidget*>{m_notes, m_faultsField, m_progress})
        part->hide();
    resize(QSize(1100, 620).boundedTo(m_workspace.window()->size()));
}

void ImportDialog::chooseEntity() {
    const QString present =
        QLocale(QLocale::English)
            .toString(qulonglong{makesEntity() ? 0 : m_model->entities[entity()].samples.size()});
    m_mode->parentWidget()->setVisible(!makesEntity());
    setChoices(m_mode, {tr("Add to the %1").arg(present), tr("Replace the %1").arg(present)},
               std::max(0, m_mode->currentIndex()));
    restart();
}

void ImportDialog::chooseAttribute(const QModelIndex& cell) {
    if (!cell.isValid())
        return;
    const auto position = static_cast<std::size_t>(cell.row());
    const RecordColumn& column = m_columns[position];
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setAccessibleName(tr("Attribute to fill"));
    const auto offer = [&](const QString& title, const std::string& attribute) {
        QAction* action = menu->addAction(asCaption(title), this,
                                          [this, mapping = remapped(m_columns, position, attribute)] {
                                              m_mapping = mapping;
                                              restart();
                                          });
        if (attribute == column.attribute)
            menu->setActiveAction(action);
    };
    std::vector<Attribute> attributes;
    if (!makesEntity())
        attributes = m_chart->entries[entity()].attributes;
    else if (!column.attribute.empty())
        attributes.push_back({.name = column.attribute});
    for (const Attribute& attribute : attributes)
        if (attribute.computed.empty())
            offer(qs(attribute.name), attribute.name);
    menu->addSeparator();
    if (!column.heading.empty() && !findNamed(attributes, column.heading))
        offer(tr("Keep as %1").arg(qs(shortened(column.heading))), column.heading);
    offer(tr("Leave out"), {});
    menu->popup(m_mappingTable->viewport()->mapToGlobal(
        m_mappingTable->visualRect(cell.siblingAtColumn(2)).bottomLeft()));
}

void ImportDialog::restart() {
    m_isWanted = false;
    m_faults->showFaults(nullptr);
    m_workspace.document().jobs().discard(std::exchange(m_whole, nullptr));
    setLook(m_summary, "muted");
    m_summary->setText(tr("Reading…"));
    m_import->setEnabled(true);
    read(Extent::Preview);
}

void ImportDialog::read(Extent extent) {
    if (m_task)
        m_task->cancel();
    ReadOptions options = m_options->chosen();
    options.mapping = m_mapping;
    const auto work = [this, model = m_model, chart = m_chart, position = entity(), source = m_source,
                       options, extent](Task& task) -> Jobs::Finish {
        Import import;
        QString failure;
        try {
            import = position == model->entities.size()
                         ? RecordImport::ofNewEntity(*model, *source, options, extent, task)
                         : std::make_shared<RecordImport>(*chart, position, *source, options, extent, task);
        } catch (const Error& error) {
            failure = QString::fromUtf8(error.what());
        }
        return [this, &task, import, failure, extent] {
            if (m_task.get() != &task)
                return;
            m_task.reset();
            if (!import)
                showFailure(failure);
            else if (extent == Extent::Preview)
                showPreview(import);
            else
                showWhole(import);
        };
    };
    m_task = m_workspace.document().jobs().start(this, {}, work);
}

void ImportDialog::showPreview(const Import& import) {
    m_columns = import->layout().columns;
    m_options->showFor(import->layout(), m_source->isPasted());
    m_mappingTable->showMapping(m_columns);
    m_preview->showRecords(import);
    showFaults(import);
    read(Extent::Whole);
}

void ImportDialog::showFaults(const Import& import) {
    m_notes->setText(import ? qs(shortened(join(import->notes(), " "), 600)) : QString());
    m_notes->setVisible(!m_notes->text().isEmpty());
    m_faults->showFaults(import);
    m_faultsField->setVisible(import && import->faultCount() != 0);
}

void ImportDialog::showWhole(const Import& import) {
    m_whole = import;
    m_columns = import->layout().columns;
    m_mappingTable->showMapping(m_columns);
    showFaults(import);
    setLook(m_summary, import->faultCount() == 0 && !import->records().empty() ? "good" : "warning");
    const std::optional<Entity>& made = import->newEntity();
    m_summary->setText(
        tr("%1 to import%2. %3")
            .arg(qs(counted(import->records().size(), "record")),
                 made ? tr(" as the new entity %1, identified by %2").arg(qs(made->name), qs(made->id))
                      : QString(),
                 qs(import->faultSummary()))
            .trimmed());
    m_import->setEnabled(!import->records().empty());
    // Rows that the user has not seen go wrong wait for a second look.
    if (std::exchange(m_isWanted, false) && import->faultCount() == 0)
        accept();
}

void ImportDialog::showFailure(const QString& message) {
    m_columns.clear();
    m_mappingTable->showMapping(m_columns);
    m_preview->showRecords(nullptr);
    showFaults(nullptr);
    m_mapping.clear();
    setLook(m_summary, "error");
    m_summary->setText(message);
    m_import->setEnabled(false);
}

void ImportDialog::accept() {
    m_isWanted = !m_whole;
    if (!m_whole || m_whole->records().empty())
        return;
    m_workspace.document().editInBackground(
        tr("Import records"),
        [import = m_whole, replaces = m_mode->currentIndex() == 1](Model& model, Task&) {
            import->applyTo(model, replaces);
        },
        [&workspace = m_workspace, import = m_whole] {
            workspace.document().select(Subject::ofEntity(import->entity()));
            announce(workspace, import);
        });
    QDialog::accept();
}

void ImportDialog::done(int result) {
    if (m_task)
        std::exchange(m_task, nullptr)->cancel();
    m_faults->showFaults(nullptr);
    m_workspace.document().jobs().discard(std::exchange(m_whole, nullptr));
    QDialog::done(result);
}

} // namespace

void importRecords(Workspace& workspace, RecordSource source, const std::vector<std::string>& unheaded) {
    const RecordOwner owner = workspace.samples().records().owner();
    const auto guess = [&workspace, chart = workspace.document().sharedChart(), unheaded,
                        shared = std::make_shared<const RecordSource>(std::move(source)),
                        usual = owner.literal ? 0 : owner.position](Task& task) -> Jobs::Finish {
        const std::string name =
            chart->entries.empty() ? "" : chart->entries[likeliestEntity(*chart, *shared, usual, task)].name;
        return [&workspace, shared, unheaded, name] {
            const std::vector<Entity>& entities = workspace.document().model().entities;
            (new ImportDialog(workspace, shared, positionOf(entities, name).value_or(entities.size()),
                              unheaded))
                ->open();
        };
    };
    workspace.document().jobs().start(&workspace, QDialog::tr("Reading records"), guess);
}

} // namespace keyloom::gui
