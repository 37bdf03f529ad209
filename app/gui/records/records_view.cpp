#include "app/gui/records/records_view.h"

#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"
#include "core/edit/attribute_edits.h"
#include "core/formats/records/pasted_cells.h"
#include "core/support/error.h"
#include "core/support/lists.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QLineEdit>

namespace keyloom::gui {
namespace {

/// From these sizes on, the work is done off the GUI thread.
constexpr std::size_t manyRows = 1000;
constexpr qsizetype longText = 2000;

RowRange rowsOf(const QItemSelectionRange& range) {
    return {static_cast<std::size_t>(range.top()), static_cast<std::size_t>(range.bottom()) + 1};
}

} // namespace

RecordsView::RecordsView(Document& document)
    : m_document(document), m_model(new RecordsModel(document, this)),
      m_grid(new Grid(tr("Records"), fontMetrics().height() + 10)), m_refusal(makeLabel({}, "error")),
      m_controls(new QWidget), m_owners(makeComboBox(tr("Records of"))), m_newColumn(new QLineEdit) {
    m_grid->setModel(m_model);
    m_grid->setItemDelegate(new RecordDelegate(*m_model));
    m_grid->setTabKeyNavigation(true);
    m_grid->verticalHeader()->show();
    m_grid->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_grid->addAction(tr("Copy"), m_grid, &Grid::copy);
    m_grid->addAction(tr("Paste"), m_grid, &Grid::paste);
    m_grid
        ->addAction(tr("Delete records"), QKeySequence("Ctrl+Delete"), this, [this] { deleteSelected(true); })
        ->setShortcutContext(Qt::WidgetShortcut);
    setFocusProxy(m_grid);
    m_refusal->setAccessibleName(tr("Why this record is refused"));
    m_refusal->setWordWrap(true);
    m_refusal->setContentsMargins(10, 5, 10, 5);
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(m_grid, 1);
    column->addWidget(m_refusal);

    m_newColumn->setAccessibleName(tr("Add a column"));
    m_newColumn->setPlaceholderText(tr("Add a column"));
    m_newColumn->setFixedWidth(160);
    m_owners->setMinimumContentsLength(13);
    QHBoxLayout* row = makeRow(m_controls, {}, 8);
    row->addWidget(m_owners);
    row->addWidget(m_newColumn);

    connect(m_owners, &QComboBox::activated, this, [this](int choice) {
        const auto position = static_cast<std::size_t>(choice);
        const std::size_t entities = m_document.model().entities.size();
        m_document.select(
            subjectOf(m_document.chart(),
                      {position >= entities, position >= entities ? position - entities : position}));
    });
    connect(m_newColumn, &QLineEdit::returnPressed, this, &RecordsView::addColumn);
    connect(m_grid, &Grid::cellChosen, this, &RecordsView::choose);
    connect(m_grid, &Grid::refused, &document, &Document::refused);
    connect(m_grid, &Grid::pasteRequested, this, &RecordsView::paste);
    connect(m_grid, &Grid::deletePressed, this, [this] { deleteSelected(false); });
    connect(m_grid->selectionModel(), &QItemSelectionModel::currentChanged, this, &RecordsView::showRefusal);
    connect(&document, &Document::modelChanged, this, &RecordsView::refresh);
    connect(&document, &Document::selectionChanged, this, [this] {
        refresh();
        followItem();
    });
    refresh();
}

void RecordsView::showEvent(QShowEvent* /*event*/) {
    refresh();
    followItem();
}

void RecordsView::refresh() {
    const Model& model = m_document.model();
    if (const auto entity = m_document.selectedEntity())
        m_owner = {false, *entity};
    else if (m_document.subject().kind == Subject::Kind::Table)
        m_owner = {true, *positionOf(model.tables, m_document.subject().name)};
    else if (m_owner.position >= (m_owner.literal ? model.tables.size() : model.entities.size()))
        m_owner = {true, 0};
    if (!isVisible())
        return;
    const bool isOther = m_owner != m_model->owner() || m_model->rowCount() == 0;
    if (isOther) {
        m_moreColumns.clear();
        m_grid->reset();
    }
    m_model->show(m_owner, m_moreColumns);
    if (isOther)
        m_grid->goTo(m_model->index(0, 0));

    QStringList owners = qs(namesOf(model.entities));
    for (const Table& table : model.tables)
        owners << tr("Literal items of %1").arg(qs(table.name));
    setChoices(m_owners, owners,
               static_cast<int>(m_owner.position + (m_owner.literal ? model.entities.size() : 0)));
    for (int column = 0; column < m_model->columnCount(); ++column) {
        QString longest = column == 0 ? tr("Type a new record") : "00000000";
        for (int row = 0; row < std::min(30, m_model->rowCount()); ++row)
            if (const QString text = m_model->index(row, column).data().toString().left(40);
                text.size() > longest.size())
                longest = text;
        m_grid->fitColumn(column, fontMetrics().horizontalAdvance(longest) + 12);
    }
    showRefusal();
}

void RecordsView::followItem() {
    const auto& item = m_document.selection().item;
    if (!isVisible() || !item || static_cast<int>(item->origin.row) == m_grid->currentIndex().row())
        return;
    const auto row = static_cast<int>(item->origin.row);
    const auto& refusal = m_model->refusal(row);
    m_grid->goTo(m_model->index(
        row,
        static_cast<int>(positionOf(m_model->columns(), refusal ? refusal->attribute : "").value_or(0))));
}

void RecordsView::showRefusal() {
    const auto& refusal = m_model->refusal(m_grid->currentIndex().row());
    m_refusal->setText(refusal ? qs(refusal->message) : QString());
    m_refusal->setVisible(refusal.has_value());
}

void RecordsView::choose(const QModelIndex& cell) {
    const Chart& chart = m_document.chart();
    const auto row = static_cast<std::size_t>(cell.row());
    const ItemRef item = m_owner.literal
                             ? ItemRef{m_owner.position, {std::nullopt, row}}
                             : ItemRef{chart.entries[m_owner.position].table, {m_owner.position, row}};
    m_document.select(subjectOf(chart, m_owner),
                      m_model->isBlank(cell.row()) ? std::nullopt : std::optional(item));
}

void RecordsView::addColumn() {
    const std::string name = m_newColumn->text().trimmed().toStdString();
    if (name.empty())
        return;
    if (m_owner.literal)
        m_moreColumns.push_back(name);
    else if (!m_document.edit(tr("Add %1").arg(qs(name)), [&](Model& model) {
                 addAttribute(model, model.entities[m_owner.position].name, name);
             }))
        return;
    m_newColumn->clear();
    refresh();
}

Document::Edit RecordsView::guarded(const Document::Edit& change) const {
    return [change, owner = m_owner, subject = subjectOf(m_document.chart(), m_owner),
            seen = m_model->records()](Model& model) {
        requireUnchanged(model, subject, owner, seen);
        change(model);
    };
}

void RecordsView::editRows(const QString& title, std::size_t rows, const Document::Edit& change) {
    if (rows < manyRows)
        m_document.edit(title, change);
    else
        m_document.editInBackground(title, [change](Model& model, Task&) { change(model); });
}

void RecordsView::paste() {
    const QItemSelection selection = m_grid->selectionModel()->selection();
    const QString text = QApplication::clipboard()->text();
    if (selection.isEmpty() || text.isEmpty())
        return;
    const RowRange rows = rowsOf(selection.first());
    const std::vector<Attribute> columns = m_model->columns();
    const int left = selection.first().left();
    const auto pasted = std::make_shared<PastedCells>();
    const Document::Edit change = guarded([pasted, owner = m_owner, rows, columns, left,
                                           right = selection.first().right()](Model& model) {
        const TextTable& cells = pasted->cells;
        if (!pasted->doubt.empty())
            throw Error("Nothing was pasted. " + pasted->doubt);
        if (cells.size() == 1 && cells[0].size() == 1)
            fillCells(model, owner, rows, {columns.begin() + left, columns.begin() + right + 1}, cells[0][0]);
        else
            setCells(model, owner, rows.first, {columns.begin() + left, columns.end()}, cells);
    });
    // The dialog can settle a doubt, but it only adds records.
    const auto read = [this, pasted, change, text, rows, columns, left,
                       canImport = m_importer && !m_owner.literal,
                       adds = m_model->isBlank(selection.first().top())](Task&) -> Jobs::Finish {
        std::string utf8 = text.toStdString();
        *pasted = readPastedCells(utf8, columns, static_cast<std::size_t>(left));
        if (canImport && (pasted->needsMapping || (adds && !pasted->doubt.empty())))
            return
                [this, source = std::move(utf8), mapping = pasted->mapping] { m_importer(source, mapping); };
        return [this, change, count = std::max(rows.size(), pasted->cells.size())] {
            editRows(tr("Paste"), count, change);
        };
    };
    if (text.size() > longText) {
        m_document.jobs().start(this, tr("Paste"), read);
        return;
    }
    try {
        read(Task::unwatched())();
    } catch (const Error& error) {
        Q_EMIT m_document.refused(QString::fromUtf8(error.what()));
    }
}

void RecordsView::deleteSelected(bool wholeRows) {
    const QItemSelection selection = m_grid->selectionModel()->selection();
    if (selection.isEmpty())
        return;
    const QItemSelectionRange& range = selection.first();
    const RowRange rows{rowsOf(range).first, std::min(rowsOf(range).last, m_model->records().size())};
    if (rows.first >= rows.last)
        return;
    if (wholeRows || range.width() == m_model->columnCount()) {
        m_document.edit(tr("Delete records"), [&](Model& model) {
            recordsOf(model, m_owner) = recordsOf(model, m_owner).spliced(rows.first, rows.size(), {});
        });
        choose(m_grid->currentIndex());
        return;
    }
    const std::vector<Attribute> columns(m_model->columns().begin() + range.left(),
                                         m_model->columns().begin() + range.right() + 1);
    editRows(tr("Clear cells"), rows.size(), guarded([owner = m_owner, rows, columns](Model& model) {
                 fillCells(model, owner, rows, columns, {});
             }));
}

} // namespace keyloom::gui
