#include "core/diagram/box_graph.h"

namespace keyloom {

bool isOffTable(const Diagram& diagram, const DiagramEdge& edge) {
    return edge.kind == DiagramEdge::Kind::Member || diagram.nodes[edge.from].isIndexLink ||
           diagram.nodes[edge.to].isIndexLink;
}

BoxGraph boxGraphOf(const Diagram& diagram, QSize (*sizeOf)(const DiagramNode&)) {
    BoxGraph graph;
    for (const DiagramNode& node : diagram.nodes)
        graph.boxes.push_back({sizeOf(node), node.table, node.subject.kind == Subject::Kind::Table});
    for (const DiagramEdge& edge : diagram.edges)
        graph.lines.push_back({edge.from, edge.to, isOffTable(diagram, edge)});
    return graph;
}

} // namespace keyloom
