#include "core/diagram/box_graph.h"
#include "core/exports/document/blocks.h"
#include "core/exports/source_text.h"
#include "core/formats/chart_text.h"
#include "core/support/text.h"

#include <QRegularExpression>
#include <fmt/core.h>

namespace keyloom::document {
namespace {

using Kind = Subject::Kind;

// Mermaid refuses to draw more.
constexpr std::size_t mostMermaidEdges = 500;
constexpr std::size_t mostMermaidBytes = 50'000;

bool matches(const QRegularExpression& pattern, std::string_view text) {
    return pattern.match(QString::fromUtf8(QByteArrayView(text))).hasMatch();
}

std::string spanText(const Span& span, bool inCell) {
    // Nothing can be escaped between backticks, and renderers differ on these there.
    static const QRegularExpression unfitForCode(R"([`\\]|<[^ =>]|^ | $)");
    const std::string text = withVisibleControls(span.text);
    if ((span.style == Style::Code || span.style == Style::Template) && !matches(unfitForCode, text))
        return '`' + (inCell ? replaced(text, "|", "\\|") : text) + '`';
    const bool isBold = span.style == Style::Strong || span.style == Style::Error;
    return isBold && trimmed(text) == text ? "**" + markdownText(text) + "**" : markdownText(text);
}

std::string lineText(const Text& text, bool inCell = false) {
    std::string line;
    for (const Span& span : text.spans)
        line += spanText(span, inCell);
    return std::string(trimmed(line));
}

std::string textOf(const Heading& heading) {
    return std::string(static_cast<std::size_t>(heading.level), '#') + ' ' +
           replaced(lineText(heading.text), "#", "\\#") + '\n';
}

std::string textOf(const Paragraph& paragraph) {
    static const QRegularExpression blockMark(R"(^(\d*)([#+=.)-])(?![\d]))");
    return QString::fromStdString(lineText(paragraph.text)).replace(blockMark, R"(\1\\2)").toStdString() +
           '\n';
}

std::string textOf(const Grid& grid) {
    std::string text;
    std::string rule;
    for (std::size_t column = 0; column < grid.headings.size(); ++column) {
        text += "| " + lineText(grid.headings[column], true) + ' ';
        rule += column >= grid.firstAmount ? "| ---: " : "| --- ";
    }
    text += "|\n" + rule + "|\n";
    for (const Grid::Row& row : grid.rows) {
        for (const Grid::Cell& cell : row.cells) {
            std::vector<std::string> lines;
            for (const Text& line : cell)
                if (!line.spans.empty())
                    lines.push_back(lineText(line, true));
            text += "| " + join(lines, "<br>") + ' ';
        }
        text += "|\n";
    }
    return text;
}

/// Mermaid reads HTML and Markdown in a label, so marks become its character codes.
std::string label(const std::vector<std::string>& lines) {
    std::vector<std::string> shown;
    for (const std::string& line : lines) {
        if (line.empty())
            continue;
        std::string& text = shown.emplace_back();
        for (const char byte : withVisibleControls(shortened(line)))
            text += std::string_view("\"#&<>`*_\\|$%:;[]").find(byte) == std::string_view::npos
                        ? std::string(1, byte)
                        : fmt::format("#{};", static_cast<int>(byte));
    }
    return '"' + (shown.empty() ? " " : join(shown, "<br>")) + '"';
}

std::string nodeText(const DiagramNode& node, std::size_t position) {
    const std::string& name = node.subject.name;
    if (node.subject.kind == Kind::Link)
        return fmt::format("    n{}([{}])\n", position, label({name, node.isIndexLink ? node.detail : ""}));
    const bool isIndex = node.subject.kind == Kind::Index;
    return fmt::format("    n{}{}{}{}\n", position, isIndex ? "[[" : "[", label({name, node.keys}),
                       isIndex ? "]]" : "]");
}

std::string textOf(const Diagram& diagram) {
    std::string text = "flowchart LR\n";
    for (const DiagramNode& table : diagram.nodes) {
        if (table.subject.kind != Kind::Table)
            continue;
        text +=
            fmt::format("  subgraph t{}[{}]\n    direction LR\n", table.table, label({table.subject.name}));
        for (std::size_t position = 0; position < diagram.nodes.size(); ++position)
            if (const DiagramNode& node = diagram.nodes[position];
                node.table == table.table && &node != &table)
                text += nodeText(node, position);
        text += "  end\n";
    }
    for (const DiagramEdge& edge : diagram.edges) {
        const bool hasHead = edge.kind == DiagramEdge::Kind::ToChild;
        const char* line = isOffTable(diagram, edge) ? (hasHead ? "-.->" : "-.-") : (hasHead ? "-->" : "---");
        text += fmt::format("  n{} {} n{}\n", edge.from, line, edge.to);
    }
    if (diagram.edges.size() > mostMermaidEdges || text.size() > mostMermaidBytes)
        return "The diagram is too large for Mermaid. The HTML document has it.\n";
    return "```mermaid\n" + text + "```\n";
}

} // namespace

std::string toMarkdown(const Blocks& blocks) {
    std::vector<std::string> parts;
    parts.reserve(blocks.size());
    for (const Block& block : blocks)
        parts.push_back(std::visit([](const auto& each) { return textOf(each); }, block));
    return join(parts, "\n");
}

} // namespace keyloom::document
