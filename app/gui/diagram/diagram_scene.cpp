#include "app/gui/diagram/diagram_scene.h"

#include "app/gui/diagram/diagram_cards.h"
#include "app/gui/look/theme.h"
#include "core/diagram/box_graph.h"

#include <QPainter>
#include <QPainterPath>
#include <QtMath>

namespace keyloom::gui {
namespace {

QRectF boundsOf(const std::vector<QPointF>& curve) {
    return QPolygonF(QList<QPointF>(curve.begin(), curve.end())).boundingRect().adjusted(-8, -8, 8, 8);
}

void paintArrowhead(QPainter& painter, const QPainterPath& path, const QColor& colour) {
    const QPointF tip = path.currentPosition();
    QLineF shaft(tip, path.pointAtPercent(0.9));
    shaft.setLength(8);
    const QPointF wing = QPointF(-shaft.dy(), shaft.dx()) / 2;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, shaft.p2() + wing, shaft.p2() - wing}));
}

} // namespace

DiagramScene::DiagramScene(const Model& model, const Chart& chart, const DiagramScene* previous, Task& task)
    : m_diagram(diagramOf(model, chart)), m_graph(boxGraphOf(m_diagram, cardSize)) {
    m_placement = previous && previous->m_graph == m_graph
                      ? previous->m_placement
                      : std::make_shared<Placement>(place(m_graph, task));
}

void DiagramScene::paint(QPainter& painter, const QRect& exposed, double zoom,
                         std::optional<std::size_t> selected) const {
    for (const QRect& frame : placement().frames) {
        // Plain fills, as smoothing a frame that covers the view is slow.
        const int border = qCeil(1 / zoom);
        painter.fillRect(frame.adjusted(-border, -border, border, border) & exposed, theme().line);
        painter.fillRect(frame & exposed, theme().panel);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t edge = 0; edge < m_diagram.edges.size(); ++edge)
        if (boundsOf(placement().curves[edge]).intersects(exposed))
            paintEdge(painter, edge, zoom,
                      selected == m_diagram.edges[edge].from || selected == m_diagram.edges[edge].to);
    std::vector<CardMark> marks(m_diagram.nodes.size(), CardMark::None);
    if (selected) {
        for (const std::size_t node : m_diagram.nodes[*selected].related)
            marks[node] = CardMark::Related;
        marks[*selected] = CardMark::Selected;
    }
    for (std::size_t node = 0; node < m_diagram.nodes.size(); ++node)
        if (const QRect& box = placement().boxes[node]; box.adjusted(-2, -2, 2, 2).intersects(exposed))
            paintCard(painter, box, m_diagram.nodes[node], entityColour(node), marks[node], zoom);
}

void DiagramScene::paintEdge(QPainter& painter, std::size_t edge, double zoom, bool isMarked) const {
    const auto [kind, from, to] = m_diagram.edges[edge];
    const std::vector<QPointF>& curve = placement().curves[edge];
    QPainterPath path(curve[0]);
    for (std::size_t point = 1; point + 2 < curve.size(); point += 3)
        path.cubicTo(curve[point], curve[point + 1], curve[point + 2]);
    const bool isMember = kind == DiagramEdge::Kind::Member;
    const bool isOnIndex = m_diagram.nodes[from].isIndexLink || m_diagram.nodes[to].isIndexLink;
    const QColor colour = isOnIndex || isMarked ? theme().accent : theme().faint;
    // Qt draws a line of up to one pixel many times faster than a wider one.
    QPen pen(colour, isMarked ? 2 : 1, Qt::SolidLine, Qt::FlatCap);
    pen.setCosmetic(zoom < 1);
    if (zoom >= leastReadableZoom && (isMember || isOnIndex))
        pen.setDashPattern(isMember ? QList<qreal>{1.5, 2.5} : QList<qreal>{5, 3});
    painter.strokePath(path, pen);
    if (zoom >= leastReadableZoom && kind == DiagramEdge::Kind::ToChild)
        paintArrowhead(painter, path, colour);
}

} // namespace keyloom::gui
