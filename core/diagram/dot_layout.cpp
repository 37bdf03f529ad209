#include "core/diagram/dot_layout.h"

#include "core/support/error.h"

#include <fmt/core.h>
#include <gvc.h>

#include <array>
#include <memory>
#include <mutex>

extern "C" gvplugin_library_t gvplugin_dot_layout_LTX_library; // NOLINT(readability-identifier-naming)

namespace keyloom {
namespace {

/// Past this many lines, dot's search for the best picture is cut short.
constexpr std::size_t manyLines = 150;
/// dot can't be cancelled, and its time grows steeply. A link is two lines.
constexpr std::size_t mostLines = 2000;

/// With dot built in and no other plug-in, Graphviz loads neither its configuration nor a font library.
GVC_t* context() {
    static const std::array<lt_symlist_t, 2> plugins{
        {{"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library}, {nullptr, nullptr}}};
    static GVC_t* const shared = gvContextPlugins(plugins.data(), 0);
    return shared;
}

/// A point is a pixel. With no decimal mark, the number reads the same in every locale.
std::string inches(int pixels) {
    return fmt::format("{}e-4", pixels * 10000 / 72);
}

std::string sourceOf(const BoxGraph& graph) {
    std::string text = fmt::format(R"(digraph {{ rankdir=LR nodesep="{}" ranksep="{}" {})", inches(14),
                                   inches(graph.lines.size() > 12 ? 44 : 22),
                                   graph.lines.size() > manyLines ? R"(nslimit=1 mclimit="2e-1")" : "");
    text += R"( node [shape=box fixedsize=true label=""] edge [dir=none])";
    for (std::size_t box = 0; box < graph.boxes.size(); ++box)
        text += fmt::format(R"( b{} [width="{}" height="{}"])", box, inches(graph.boxes[box].size.width()),
                            inches(graph.boxes[box].size.height()));
    for (std::size_t line = 0; line < graph.lines.size(); ++line)
        text += fmt::format(" b{} -> b{} [key=l{} weight={}]", graph.lines[line].from, graph.lines[line].to,
                            line, graph.lines[line].isLoose ? 1 : 4);
    return text + '}';
}

Placement placementIn(Agraph_t* laidOut, const BoxGraph& graph) {
    const boxf bounds = GD_bb(laidOut);
    const auto pointOf = [&](pointf point) { return QPointF(point.x - bounds.LL.x, bounds.UR.y - point.y); };
    Placement placed{QSizeF(bounds.UR.x - bounds.LL.x, bounds.UR.y - bounds.LL.y).toSize()};
    std::vector<Agnode_t*> nodes;
    for (const BoxGraph::Box& box : graph.boxes) {
        nodes.push_back(agnode(laidOut, fmt::format("b{}", nodes.size()).data(), 0));
        const QPointF corner =
            pointOf(ND_coord(nodes.back())) - QPointF(box.size.width(), box.size.height()) / 2;
        placed.boxes.emplace_back(corner.toPoint(), box.size);
    }
    for (const BoxGraph::Line& line : graph.lines) {
        Agedge_t* edge = agedge(laidOut, nodes[line.from], nodes[line.to],
                                fmt::format("l{}", placed.curves.size()).data(), 0);
        std::vector<QPointF>& curve = placed.curves.emplace_back();
        if (const splines* route = ED_spl(edge); route && route->size > 0) {
            std::transform(route->list->list, route->list->list + route->list->size,
                           std::back_inserter(curve), pointOf);
        } else {
            // dot gives up on a line that it can't route.
            const QPointF start = placed.boxes[line.from].center();
            const QPointF end = placed.boxes[line.to].center();
            curve = {start, start, end, end};
        }
    }
    return placed;
}

} // namespace

Placement layOutWithDot(const BoxGraph& graph) {
    if (graph.boxes.size() == 1 && graph.lines.empty())
        return {graph.boxes[0].size, {QRect(QPoint(), graph.boxes[0].size)}};
    if (graph.lines.size() > mostLines)
        throw Error(
            "The diagram can't join more than 1,000 links in one group. Use the entity tree instead.");
    static std::mutex turn;
    const std::scoped_lock lock(turn);
    GVC_t* const engine = context();
    agseterr(AGMAX);
    const auto close = [engine](Agraph_t* each) {
        gvFreeLayout(engine, each);
        agclose(each);
    };
    const std::unique_ptr<Agraph_t, decltype(close)> laidOut(agmemread(sourceOf(graph).c_str()), close);
    if (!laidOut || gvLayout(engine, laidOut.get(), "dot") != 0)
        throw Error("Graphviz could not lay out the diagram.");
    return placementIn(laidOut.get(), graph);
}

} // namespace keyloom
