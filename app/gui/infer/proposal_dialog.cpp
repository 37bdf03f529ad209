#include "app/gui/infer/proposal_dialog.h"

#include "app/gui/data/dialog_parts.h"
#include "app/gui/infer/entity_controls.h"
#include "app/gui/infer/proposal_grid.h"
#include "app/gui/look/text.h"
#include "app/gui/widgets/row_list.h"
#include "core/support/lists.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>

namespace keyloom::gui {

ProposalDialog::ProposalDialog(Document& document, QWidget* parent)
    : QDialog(parent), m_document(document), m_history(document), m_summary(makeLabel()),
      m_entities(new ProposalGrid(tr("Proposed entities"))), m_controls(new EntityControls(m_history)),
      m_refusal(makeLabel({}, "error")), m_examples(new ProposalGrid({})), m_notes(new QListWidget),
      m_progress(new QProgressBar) {
    const std::string& name = document.model().name;
    setWindowTitle(name.empty() ? tr("Infer Entities") : tr("Infer Entities in %1").arg(qs(name)));
    setAttribute(Qt::WA_DeleteOnClose);
    QFont font = m_summary->font();
    font.setPointSizeF(font.pointSizeF() * 1.2);
    font.setWeight(QFont::DemiBold);
    m_summary->setFont(font);
    m_summary->setAccessibleName(tr("What was found"));
    m_entities->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_entities->setSelectionMode(QAbstractItemView::SingleSelection);
    m_refusal->setWordWrap(true);
    m_refusal->setAccessibleName(tr("Why it can't be changed"));
    m_refusal->hide();
    m_notes->setWordWrap(true);
    m_notes->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_notes->setResizeMode(QListView::Adjust);
    m_notes->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_notes->setSpacing(2);
    m_notes->setIconSize({16, 16});

    QVBoxLayout* column = makeColumn(this, {18, 14, 18, 14}, 9);
    column->addWidget(m_summary);
    column->addWidget(m_entities, 5);
    column->addWidget(m_controls);
    column->addWidget(m_refusal);
    column->addWidget(labelled(tr("E&xample items"), m_examples), 2);
    column->addWidget(labelled(tr("N&otes"), m_notes));
    column->addLayout(makeButtons());
    resize(QSize(1120, 760).boundedTo(parent->window()->size() - QSize(40, 30)));

    connect(&m_history, &ProposalHistory::changed, this, &ProposalDialog::refresh);
    connect(&m_history, &ProposalHistory::refused, this, &ProposalDialog::showRefusal);
    connect(m_entities->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &ProposalDialog::showSelected);
    connect(m_notes, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* note) {
        if (const auto row = note && m_shown ? positionOf(m_shown->entities(),
                                                          note->data(Qt::UserRole).toString().toStdString())
                                             : std::nullopt)
            m_entities->selectRow(static_cast<int>(*row));
    });
    m_controls->showEntity(nullptr);
    m_entities->setFocus();
    refresh();
}

QLayout* ProposalDialog::makeButtons() {
    m_progress->setRange(0, 0);
    m_progress->setFixedWidth(140);
    m_progress->setAccessibleName(tr("Inferring"));
    m_undo = makeButton(tr("Undo Change"), [this] { m_history.undo(); });
    QPushButton* keep = makeButton(tr("Keep Items as They Are"), [this] { reject(); });
    keep->setToolTip(tr("Model > Infer Entities from Items brings this back."));
    m_apply = makeButton(tr("Apply"), [this] { accept(); });
    QHBoxLayout* row = makeRow(nullptr, {}, 8);
    row->addWidget(m_undo);
    row->addWidget(m_progress);
    row->addStretch();
    row->addWidget(keep);
    row->addWidget(m_apply);
    m_undo->setAutoDefault(false);
    keep->setAutoDefault(false);
    m_apply->setDefault(true);
    return row;
}

void ProposalDialog::refresh() {
    const Proposal* proposal = m_history.current();
    m_progress->setVisible(m_history.isBusy());
    m_undo->setEnabled(m_history.canUndo());
    m_apply->setEnabled(proposal != nullptr && proposal->inference().recovered > 0);
    if (m_history.isBusy())
        m_refusal->hide();
    if (std::exchange(m_shown, proposal) != proposal && proposal)
        showProposal(*proposal);
    if (!proposal)
        m_summary->setText(tr("Looking for entities in the items…"));
    if (!proposal || !m_history.isBusy())
        showSelected();
    if (!m_history.isBusy() && std::exchange(m_appliesWhenReady, false))
        accept();
}

void ProposalDialog::showProposal(const Proposal& proposal) {
    const Inference& inference = proposal.inference();
    m_summary->setText(qs(inference.summary()));
    m_summary->setAccessibleDescription(m_summary->text());
    const auto same = positionOf(proposal.entities(), m_selectedName);
    const int row = same ? static_cast<int>(*same) : m_selectedRow;
    m_entities->showEntities(proposal);
    m_entities->selectRow(std::min(row, m_entities->model()->rowCount() - 1));
    m_notes->clear();
    for (const InferenceNote& note : inference.notes)
        (new QListWidgetItem(markIcon(note.isWarning ? ListRow::Mark::Warning : ListRow::Mark::Note),
                             qs(note.text), m_notes))
            ->setData(Qt::UserRole, qs(note.entity));
    m_notes->setFixedHeight(std::min(m_notes->count() + 1, 4) * (fontMetrics().height() + 6));
    m_notes->parentWidget()->setVisible(m_notes->count() > 0);
}

void ProposalDialog::showSelected() {
    const int row = m_entities->currentIndex().row();
    const bool isEntity = m_shown != nullptr && row >= 0 && std::cmp_less(row, m_shown->entities().size());
    const Proposal::NewEntity* entity =
        isEntity ? &m_shown->entities()[static_cast<std::size_t>(row)] : nullptr;
    // While the grid is being filled it has no row, and the field that is being typed in must stay.
    if (m_shown && row < 0)
        return;
    m_controls->showEntity(entity);
    m_selectedRow = std::max(row, 0);
    m_selectedName = entity ? entity->name : "";
    if (entity)
        m_examples->showExamples(*m_shown, *entity);
    else if (m_shown)
        m_examples->showLiteralItems(*m_shown);
}

void ProposalDialog::showRefusal(const QString& message) {
    m_appliesWhenReady = false;
    m_refusal->setText(message);
    m_refusal->setAccessibleDescription(message);
    m_refusal->show();
}

void ProposalDialog::keyPressEvent(QKeyEvent* event) {
    // Enter in a name renames, and does not apply the whole proposal as well.
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (event->matches(QKeySequence::Undo))
        m_history.undo();
    else if (!isEnter || !qobject_cast<QLineEdit*>(focusWidget()))
        QDialog::keyPressEvent(event);
}

void ProposalDialog::accept() {
    m_controls->commit();
    m_appliesWhenReady = m_history.isBusy();
    if (m_appliesWhenReady || !m_shown)
        return;
    Model inferred = m_shown->inference().model;
    const std::size_t firstNew = m_document.model().entities.size();
    QDialog::accept();
    m_document.edit(tr("Infer entities"), [&](Model& model) { model = std::move(inferred); });
    if (firstNew < m_document.model().entities.size())
        m_document.select(Subject::ofEntity(m_document.model().entities[firstNew].name));
}

void ProposalDialog::done(int result) {
    m_shown = nullptr;
    m_history.stop();
    QDialog::done(result);
}

} // namespace keyloom::gui
