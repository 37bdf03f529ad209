#include "core/diagram/box_graph.h"
#include "core/exports/document/html_text.h"
#include "core/exports/source_text.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom::document {
namespace {

using Kind = Subject::Kind;

// The reader's fonts are unknown, so all text is in a fixed-width one, whose columns can be counted.
constexpr double columnWidth = 7.3;
constexpr int lineHeight = 18;
constexpr int padding = 10;
/// Below this share of its size, the picture scrolls instead of shrinking.
constexpr double leastScale = 0.7;

struct Line {
    std::string text;
    std::string_view look;
};

std::vector<Line> linesOf(const DiagramNode& node) {
    const auto cut = [](const std::string& text, std::size_t most) {
        return shortened(withVisibleControls(text), most);
    };
    const std::string name = cut(node.subject.name, 40);
    if (node.subject.kind == Kind::Table)
        return {{fmt::format("{} · {}", name, cut(node.keys, 40)), "name"}};
    if (node.subject.kind == Kind::Link)
        return {{name, "plain"}, {cut(node.detail, 40), "detail"}};
    return {{name, "name"},
            {cut(node.keys, 40), node.subject.kind == Kind::Entity ? "template" : "plain"},
            {cut(node.detail, 26), "detail"}};
}

QSize sizeOf(const DiagramNode& node) {
    const std::vector<Line> lines = linesOf(node);
    int columns = 0;
    for (const Line& line : lines) {
        // East Asian characters and emoji are twice as wide, and they are what UTF-8 starts with these bytes.
        const auto wide = std::ranges::count_if(line.text, [](unsigned char byte) { return byte >= 0xe3; });
        columns = std::max(columns, static_cast<int>(characterCount(line.text)) + static_cast<int>(wide));
    }
    return {qRound(columns * columnWidth) + 2 * padding,
            static_cast<int>(lines.size()) * lineHeight + padding};
}

std::string rectangle(const QRect& box, int radius) {
    return fmt::format(R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}"/>)", box.x(), box.y(),
                       box.width(), box.height(), radius);
}

std::string card(const DiagramNode& node, const QRect& box) {
    const Kind kind = node.subject.kind;
    const char* look = kind == Kind::Table    ? "title"
                       : kind == Kind::Entity ? "entity"
                       : kind == Kind::Index  ? "index"
                       : node.isIndexLink     ? "link indexed"
                                              : "link";
    std::string text = fmt::format(R"(<g class="{}"><title>{}</title>)", look,
                                   htmlText(shortened(replaced(node.description, "\n", ". "), 400)));
    if (kind != Kind::Table)
        text += rectangle(box, kind == Kind::Link ? 14 : kind == Kind::Index ? 1 : 5);
    int baseline = box.y();
    for (const Line& line : linesOf(node))
        text += fmt::format(R"(<text class="{}" x="{}" y="{}">{}</text>)", line.look, box.x() + padding,
                            baseline += lineHeight,
                            line.look == "template" ? htmlTemplate(line.text, "tspan") : htmlText(line.text));
    return text + "</g>\n";
}

std::string path(const Diagram& diagram, const DiagramEdge& edge, const std::vector<QPointF>& curve) {
    std::string points;
    for (const QPointF& point : curve)
        points += fmt::format("{}{:.0f} {:.0f}",
                              &point == curve.data() ? "M"
                              : &point == &curve[1]  ? "C"
                                                     : " ",
                              point.x(), point.y());
    const char* look = edge.kind == DiagramEdge::Kind::Member ? "member"
                       : isOffTable(diagram, edge)            ? "indexed"
                                                              : "plain";
    return fmt::format("<path class=\"edge {}\" d=\"{}\"{}/>\n", look, points,
                       edge.kind == DiagramEdge::Kind::ToChild ? R"svg( marker-end="url(#head)")svg" : "");
}

} // namespace

std::string htmlFigure(const Diagram& diagram, Task& task) {
    const Placement placement = place(boxGraphOf(diagram, sizeOf), task);
    const QSize size = placement.size;
    std::string text = fmt::format(
        R"(<figure class="wide"><svg viewBox="0 0 {0} {1}" style="max-width: {0}px; min-width: {2}px" role="img" )"
        R"(aria-label="The entities, links and indexes">)"
        "\n"
        R"(<marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" orient="auto">)"
        R"(<path d="M0 0L8 4L0 8z"/></marker>)"
        "\n",
        size.width(), size.height(), qRound(size.width() * leastScale));
    for (const QRect& frame : placement.frames)
        text += R"(<g class="frame">)" + rectangle(frame, 6) + "</g>\n";
    for (std::size_t edge = 0; edge < diagram.edges.size(); ++edge)
        text += path(diagram, diagram.edges[edge], placement.curves[edge]);
    for (std::size_t node = 0; node < diagram.nodes.size(); ++node)
        text += card(diagram.nodes[node], placement.boxes[node]);
    return text + "</svg></figure>\n";
}

} // namespace keyloom::document
