#include "app/gui/tree/entity_tree.h"

#include "app/gui/findings/findings.h"
#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "core/edit/entity_edits.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScrollBar>

namespace keyloom::gui {

EntityTree::EntityTree(Document& document, const Findings& findings)
    : RowList(tr("Entity tree")), m_document(document), m_findings(findings) {
    setRootIsDecorated(true);
    connect(&document, &Document::modelChanged, this, [this] {
        m_outline = outlineOf(m_document.model(), m_document.chart());
        endDrag();
        refresh();
    });
    connect(&findings, &Findings::changed, this, &EntityTree::refresh);
    connect(&document, &Document::selectionChanged, this, &EntityTree::followSelection);
    for (const auto signal : {&RowList::rowSelected, &RowList::rowClicked})
        connect(this, signal, this, [this](std::size_t row) { m_document.select(m_outline[row].subject); });
    m_outline = outlineOf(document.model(), document.chart());
    refresh();
}

void EntityTree::refresh() {
    std::vector<ListRow> shown;
    for (const OutlineRow& row : m_outline) {
        const auto* finding = m_findings.gravest(row.subject);
        shown.push_back({qs(row.title), qs(row.note), row.depth, row.entity,
                         finding ? finding->mark : ListRow::Mark::None,
                         row.subject.kind == Subject::Kind::Table,
                         finding ? finding->message : qs(row.note)});
    }
    setRows(std::move(shown));
    followSelection();
}

void EntityTree::followSelection() {
    Subject wanted = m_document.subject();
    wanted.part.clear();
    if (const auto current = currentRow(); current && m_outline[*current].subject == wanted)
        return;
    auto found = std::ranges::find(m_outline, wanted, &OutlineRow::subject);
    if (const auto entity = m_document.selectedEntity(); entity && found == m_outline.end())
        found = std::ranges::find(m_outline, entity, &OutlineRow::entity);
    showSelected(found == m_outline.end()
                     ? std::nullopt
                     : std::optional(static_cast<std::size_t>(found - m_outline.begin())));
}

void EntityTree::mousePressEvent(QMouseEvent* event) {
    RowList::mousePressEvent(event);
    if (const auto row = rowAt(event->pos());
        row && m_outline[*row].entity && event->button() == Qt::LeftButton)
        m_drag = Drag{m_outline[*row], event->pos()};
}

void EntityTree::mouseMoveEvent(QMouseEvent* event) {
    if (!m_drag) {
        RowList::mouseMoveEvent(event);
        return;
    }
    if (!m_drag->moving &&
        (event->pos() - m_drag->start).manhattanLength() < QApplication::startDragDistance())
        return;
    m_drag->moving = true;
    if (event->pos().y() < 12 || event->pos().y() > viewport()->height() - 12)
        verticalScrollBar()->triggerAction(event->pos().y() < 12 ? QScrollBar::SliderSingleStepSub
                                                                 : QScrollBar::SliderSingleStepAdd);
    m_drag->target = viewport()->rect().contains(event->pos()) ? rowAt(event->pos()) : std::nullopt;
    if (m_drag->target && m_outline[*m_drag->target].entity == m_drag->source.entity)
        m_drag->target.reset();
    viewport()->setCursor(m_drag->target ? Qt::DragMoveCursor : Qt::ClosedHandCursor);
    viewport()->update();
}

void EntityTree::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Drag> drag = m_drag;
    endDrag();
    if (!drag || !drag->target) {
        RowList::mouseReleaseEvent(event);
        return;
    }
    const OutlineRow target = m_outline[*drag->target];
    const std::string& entity = drag->source.title;
    m_document.edit(tr("Move %1").arg(qs(entity)), [&](Model& model) {
        placeEntity(model, entity,
                    {target.table, target.index, target.entity ? target.title : std::string()});
    });
}

void EntityTree::keyPressEvent(QKeyEvent* event) {
    if (m_drag && event->key() == Qt::Key_Escape)
        endDrag();
    else
        RowList::keyPressEvent(event);
}

void EntityTree::endDrag() {
    m_drag.reset();
    viewport()->unsetCursor();
    viewport()->update();
}

void EntityTree::paintEvent(QPaintEvent* event) {
    RowList::paintEvent(event);
    if (m_drag && m_drag->target) {
        QPainter painter(viewport());
        drawFocusFrame(painter, rowRect(*m_drag->target));
    }
}

} // namespace keyloom::gui
