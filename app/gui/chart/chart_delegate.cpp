#include "app/gui/chart/chart_delegate.h"

#include "app/gui/chart/chart_cell.h"
#include "app/gui/findings/findings.h"
#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/look/theme.h"
#include "app/gui/widgets/line_field.h"
#include "core/edit/entity_edits.h"
#include "core/support/lists.h"

#include <QLabel>
#include <QMouseEvent>
#include <QToolTip>

namespace keyloom::gui {

ChartDelegate::ChartDelegate(Document& document, const Findings& findings, ChartModel& model, QLabel& error)
    : CellDelegate(&model), m_document(document), m_findings(findings), m_model(model), m_error(error) {}

bool ChartDelegate::isPinned(const QModelIndex& cell) const {
    return m_model.keyAt(cell) && m_model.keyAt(cell)->origin == ChartKey::Origin::Pinned;
}

void ChartDelegate::unpin(const QModelIndex& cell) const {
    if (!isPinned(cell))
        return;
    const Subject subject = m_model.subjectAt(cell);
    m_document.edit(tr("Unpin %1").arg(qs(subject.part)),
                    [&](Model& model) { pinKey(model, subject.name, subject.part, std::string()); });
}

void ChartDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                          const QModelIndex& cell) const {
    const ChartKey* key = m_model.keyAt(cell);
    const auto row = static_cast<std::size_t>(cell.row());
    const QColor tint = option.state.testFlag(QStyle::State_Selected) ? theme().selection
                        : m_document.selectedEntity() == row          ? theme().hover
                                                                      : QColor();
    const auto* finding =
        key && !m_model.entryAt(cell).isMarker() ? m_findings.gravest(m_model.subjectAt(cell)) : nullptr;
    paintChartCell(*painter, option.rect, m_model.chart(), {row, cell.column() == 0, key}, tint,
                   finding ? markIcon(finding->mark) : QIcon());
    if (option.state.testFlag(QStyle::State_HasFocus))
        drawFocusFrame(*painter, option.rect);
}

QWidget* ChartDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                     const QModelIndex& cell) const {
    const Subject subject = m_model.subjectAt(cell);
    auto* editor = new LineField(
        LineField::Syntax::Template,
        [names = qs(namesOf(m_model.entryAt(cell).attributes))] { return names; }, parent);
    editor->setAccessibleName(tr("Key template"));
    editor->leaveUndoToDocument();
    connect(editor, &QLineEdit::textEdited, editor,
            [this, editor, subject, original = cell.data().toString()](const QString& text) {
                const QString refusal =
                    m_document.type(editor, tr("Pin %1").arg(qs(subject.part)), [&](Model& model) {
                        if (text != original)
                            pinKey(model, subject.name, subject.part, text.toStdString());
                    });
                editor->setInvalid(!refusal.isEmpty());
                m_error.setText(refusal);
                m_error.setVisible(!refusal.isEmpty());
            });
    // After an undo, the editor's text is no longer the model's.
    connect(&m_document, &Document::modelChanged, editor, [this, editor] {
        if (!m_document.isTypingIn(editor))
            Q_EMIT const_cast<ChartDelegate*>(this)->closeEditor(editor);
    });
    return editor;
}

void ChartDelegate::setModelData(QWidget* editor, QAbstractItemModel* /*model*/,
                                 const QModelIndex& /*cell*/) const {
    if (!m_document.isTypingIn(editor))
        return;
    if (m_error.isHidden()) {
        m_document.finishTyping();
        return;
    }
    m_document.cancelTyping();
    Q_EMIT m_document.refused(
        tr("%1 was not pinned. %2").arg(static_cast<QLineEdit*>(editor)->text(), m_error.text()));
}

/// Typing that was not confirmed is taken back.
void ChartDelegate::destroyEditor(QWidget* editor, const QModelIndex& cell) const {
    m_document.disconnect(editor);
    if (m_document.isTypingIn(editor))
        m_document.cancelTyping();
    m_error.hide();
    CellDelegate::destroyEditor(editor, cell);
}

bool ChartDelegate::editorEvent(QEvent* event, QAbstractItemModel* /*model*/,
                                const QStyleOptionViewItem& option, const QModelIndex& cell) {
    const auto* click = static_cast<QMouseEvent*>(event);
    if (event->type() != QEvent::MouseButtonRelease || click->button() != Qt::LeftButton ||
        click->pos().x() < option.rect.right() - 24 || !isPinned(cell))
        return false;
    unpin(cell);
    return true;
}

bool ChartDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                              const QModelIndex& cell) {
    const auto* finding = m_model.keyAt(cell) ? m_findings.gravest(m_model.subjectAt(cell)) : nullptr;
    if (!finding)
        return CellDelegate::helpEvent(event, view, option, cell);
    QToolTip::showText(event->globalPos(), asToolTip(finding->message), view);
    return true;
}

} // namespace keyloom::gui
