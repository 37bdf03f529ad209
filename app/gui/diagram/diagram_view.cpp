#include "app/gui/diagram/diagram_view.h"

#include "app/gui/diagram/diagram_scene.h"
#include "app/gui/look/painting.h"
#include "app/gui/look/text.h"
#include "app/gui/widgets/parts.h"
#include "core/support/error.h"

#include <QApplication>
#include <QMouseEvent>
#include <QScrollBar>
#include <QTimer>
#include <QToolTip>
#include <QtMath>

namespace keyloom::gui {
namespace {

constexpr double zoomStep = 1.25;
constexpr double mostZoom = 4;
/// A large diagram opens at this zoom, on the selection, rather than whole and too small to read.
constexpr double leastOpeningZoom = 0.65;
constexpr int panStep = 80;

QPoint directionOf(int key) {
    return {int{key == Qt::Key_Right} - int{key == Qt::Key_Left},
            int{key == Qt::Key_Down} - int{key == Qt::Key_Up}};
}

} // namespace

DiagramView::DiagramView(Document& document)
    : m_document(document), m_job(document.jobs(), this), m_hint(makeHint()), m_buttons(new QWidget(this)) {
    setAccessibleName(tr("Diagram"));
    setFocusPolicy(Qt::StrongFocus);
    makeColumn(viewport())->addWidget(m_hint);
    addZoomButtons();
    for (QScrollBar* bar : {horizontalScrollBar(), verticalScrollBar()})
        bar->setSingleStep(panStep / 3);
    connect(&document, &Document::modelChanged, this, &DiagramView::refresh);
    connect(&document, &Document::selectionChanged, this, &DiagramView::followSelection);
}

void DiagramView::addZoomButtons() {
    QHBoxLayout* row = makeRow(m_buttons, {}, 4);
    const auto add = [&](const QString& text, const QString& name, const QString& key,
                         const std::function<void()>& clicked) {
        QPushButton* button = makeButton(text, clicked);
        button->setAccessibleName(name);
        button->setToolTip(name + "  " + key);
        button->setFocusPolicy(Qt::NoFocus);
        row->addWidget(button);
    };
    add("−", tr("Zoom out"), "−", [this] { zoomBy(1 / zoomStep); });
    add("+", tr("Zoom in"), "+", [this] { zoomBy(zoomStep); });
    add(tr("Fit"), tr("Fit the diagram"), "0", [this] { fit(Fit::Whole); });
}

void DiagramView::showEvent(QShowEvent* /*event*/) {
    refresh();
    // By then the tab's own layout has given the view its size.
    QTimer::singleShot(0, this, &DiagramView::present);
}

void DiagramView::present() {
    if (!m_scene || !isVisible())
        return;
    m_room.take(*this, m_scene->placement().size.height(), 0.6);
    fit(m_fit);
    followSelection();
}

void DiagramView::hideEvent(QHideEvent* /*event*/) {
    m_job.cancel();
    m_room.giveBack();
}

void DiagramView::refresh() {
    if (!isVisible() || m_shown == m_document.sharedChart())
        return;
    if (m_document.model().entities.empty()) {
        m_job.cancel();
        showHint(tr("Entities, their links and the indexes are drawn here.\nAdd an entity with + Entity, or "
                    "press Ctrl+E."));
        return;
    }
    if (!m_scene)
        showHint({});
    const auto build = [this, model = m_document.snapshot(), chart = m_document.sharedChart(),
                        previous = m_scene](Task& task) -> Jobs::Finish {
        std::shared_ptr<const DiagramScene> scene;
        try {
            scene = std::make_shared<const DiagramScene>(*model, *chart, previous.get(), task);
        } catch (const Error& error) {
            return [this, message = QString::fromUtf8(error.what())] { showHint(message); };
        }
        return [this, chart, scene] {
            const bool moved = !m_scene || &m_scene->placement() != &scene->placement();
            m_scene = scene;
            m_shown = chart;
            m_hint->hide();
            m_buttons->show();
            viewport()->update();
            if (moved)
                present();
        };
    };
    m_job.start(tr("Laying out the diagram"), build, [this] {
        showHint(tr("The layout was cancelled. It starts again with the next edit, or when you come back to "
                    "this tab."));
    });
}

void DiagramView::showHint(const QString& text) {
    m_scene.reset();
    m_shown.reset();
    m_hint->setText(text);
    m_hint->show();
    m_buttons->hide();
    zoomTo(1, {});
}

std::optional<std::size_t> DiagramView::selectedNode() const {
    if (!m_scene)
        return std::nullopt;
    const Subject& subject = m_document.subject();
    // A link is a pattern too.
    return m_scene->diagram().find(subject.kind == Subject::Kind::Pattern ? Subject::ofLink(subject.name)
                                                                          : subject);
}

void DiagramView::followSelection() {
    if (!isVisible())
        return;
    const auto node = selectedNode();
    setAccessibleDescription(node ? qs(m_scene->diagram().nodes[*node].description) : QString());
    if (node && !m_grip)
        reveal(*node);
    viewport()->update();
}

void DiagramView::select(std::optional<std::size_t> node) {
    if (node)
        m_document.select(m_scene->diagram().nodes[*node].subject);
}

void DiagramView::moveSelection(QPoint direction) {
    const auto node = selectedNode();
    select(node ? m_scene->placement().neighbour(*node, direction) : 0);
}

std::optional<std::size_t> DiagramView::nodeAt(QPoint position) const {
    return m_scene ? m_scene->placement().boxAt(transform().inverted().map(position)) : std::nullopt;
}

QTransform DiagramView::transform() const {
    const QSize spare = viewport()->size() - (m_scene ? m_scene->placement().size * m_zoom : QSize());
    const QPoint corner(std::max(0, spare.width() / 2) - horizontalScrollBar()->value(),
                        std::max(0, spare.height() / 2) - verticalScrollBar()->value());
    return QTransform::fromTranslate(corner.x(), corner.y()).scale(m_zoom, m_zoom);
}

void DiagramView::reveal(std::size_t node) {
    const QRect box = transform().mapRect(m_scene->placement().boxes[node]);
    if (!viewport()->rect().contains(box))
        pan(box.center() - viewport()->rect().center());
}

void DiagramView::pan(QPoint distance) {
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() + distance.x());
    verticalScrollBar()->setValue(verticalScrollBar()->value() + distance.y());
}

double DiagramView::wholeZoom() const {
    const QSizeF size = m_scene ? m_scene->placement().size : QSize(1, 1);
    return std::clamp(std::min(width() / size.width(), height() / size.height()), 1e-4, 1.0);
}

void DiagramView::fit(Fit how) {
    m_fit = how;
    zoomTo(how == Fit::No ? m_zoom : std::max(wholeZoom(), how == Fit::Whole ? 0 : leastOpeningZoom), {});
}

void DiagramView::zoomBy(double factor) {
    const auto node = selectedNode();
    const QPoint selection =
        node ? transform().map(m_scene->placement().boxes[*node].center()) : QPoint(-1, -1);
    m_fit = Fit::No;
    zoomTo(m_zoom * factor, viewport()->rect().contains(selection) ? selection : viewport()->rect().center());
}

void DiagramView::zoomTo(double zoom, QPoint anchor) {
    const QPointF held = transform().inverted().map(QPointF(anchor));
    m_zoom = std::clamp(zoom, std::min(wholeZoom(), 0.25), mostZoom);
    const QSize content = m_scene ? m_scene->placement().size * m_zoom : QSize();
    // Scroll bars that are still up must not be their own cause.
    const QSize excess = content.boundedTo(size()) == content ? QSize() : content - viewport()->size();
    horizontalScrollBar()->setRange(0, std::max(0, excess.width()));
    verticalScrollBar()->setRange(0, std::max(0, excess.height()));
    horizontalScrollBar()->setPageStep(viewport()->width());
    verticalScrollBar()->setPageStep(viewport()->height());
    pan(transform().map(held).toPoint() - anchor);
    viewport()->update();
}

void DiagramView::resizeEvent(QResizeEvent* /*event*/) {
    m_buttons->adjustSize();
    m_buttons->move(viewport()->width() - m_buttons->width() - 8, 8);
    fit(m_fit);
}

void DiagramView::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    painter.fillRect(event->rect(), theme().base);
    if (m_scene) {
        painter.save();
        painter.setTransform(transform());
        const int slack = qCeil(4 / m_zoom);
        m_scene->paint(painter,
                       transform().inverted().mapRect(event->rect()).adjusted(-slack, -slack, slack, slack),
                       m_zoom, selectedNode());
        painter.restore();
    }
    if (hasFocus())
        drawFocusFrame(painter, viewport()->rect().adjusted(0, 0, 1, 1));
}

bool DiagramView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto node = nodeAt(help->pos());
    QToolTip::showText(help->globalPos(),
                       node ? asToolTip(qs(m_scene->diagram().nodes[*node].description)) : QString(), this);
    return true;
}

void DiagramView::keyPressEvent(QKeyEvent* event) {
    const int key = m_scene ? event->key() : 0;
    const QPoint direction = directionOf(key);
    if (!direction.isNull() && (event->modifiers() & (Qt::ShiftModifier | Qt::ControlModifier))) {
        pan(direction * panStep);
    } else if (!direction.isNull()) {
        moveSelection(direction);
    } else if (key == Qt::Key_PageDown || key == Qt::Key_PageUp) {
        const std::size_t count = m_scene->diagram().nodes.size();
        const auto node = selectedNode();
        select(node ? (*node + (key == Qt::Key_PageDown ? 1 : count - 1)) % count : 0);
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomBy(key == Qt::Key_Minus ? 1 / zoomStep : zoomStep);
    } else if (key == Qt::Key_0) {
        fit(Fit::Whole);
    } else if (key == Qt::Key_1) {
        zoomBy(1 / m_zoom);
        followSelection();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        Q_EMIT activated();
    } else {
        event->ignore();
    }
}

void DiagramView::mousePressEvent(QMouseEvent* event) {
    m_isPanning = false;
    if (event->button() != Qt::RightButton)
        m_grip = event->pos();
    if (event->button() != Qt::MiddleButton)
        select(nodeAt(event->pos()));
}

void DiagramView::mouseMoveEvent(QMouseEvent* event) {
    if (!m_grip ||
        (!m_isPanning && (event->pos() - *m_grip).manhattanLength() < QApplication::startDragDistance()))
        return;
    m_isPanning = true;
    viewport()->setCursor(Qt::ClosedHandCursor);
    pan(*std::exchange(m_grip, event->pos()) - event->pos());
}

void DiagramView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_grip.reset();
    viewport()->unsetCursor();
}

void DiagramView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (nodeAt(event->pos()))
        Q_EMIT activated();
}

void DiagramView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        m_fit = Fit::No;
        zoomTo(m_zoom * std::pow(zoomStep, event->angleDelta().y() / 120.0), event->position().toPoint());
        return;
    }
    const QPoint distance =
        event->pixelDelta().isNull() ? event->angleDelta() * panStep / 120 : event->pixelDelta();
    pan(-(event->modifiers().testFlag(Qt::ShiftModifier) ? distance.transposed() : distance));
}

} // namespace keyloom::gui
