#include "core/exports/document/blocks.h"
#include "core/exports/document/html_text.h"
#include "core/exports/source_text.h"
#include "core/support/error.h"
#include "core/support/files.h"
#include "core/support/text.h"

#include <QString>
#include <fmt/core.h>

namespace keyloom::document {
namespace {

constexpr std::string_view pageText = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<nav aria-label="Contents">
{contents}</nav>
<main>
{body}</main>
</body>
</html>
)";

std::string spanText(const Span& span) {
    if (span.style == Style::Plain)
        return htmlText(span.text);
    if (span.style == Style::Strong)
        return "<strong>" + htmlText(span.text) + "</strong>";
    if (span.style == Style::Code || span.style == Style::Template)
        return "<code>" +
               (span.style == Style::Code ? htmlText(span.text) : htmlTemplate(span.text, "span")) +
               "</code>";
    const char* look = span.style == Style::Muted     ? "muted"
                       : span.style == Style::Good    ? "good"
                       : span.style == Style::Warning ? "warning"
                                                      : "error";
    return fmt::format(R"(<span class="{}">{}</span>)", look, htmlText(span.text));
}

std::string lineText(const Text& text) {
    std::string line;
    for (const Span& span : text.spans)
        line += spanText(span);
    return line;
}

class Page {
public:
    explicit Page(Task& task) : m_task(task) {}

    void operator()(const Heading& heading) {
        const std::string text = htmlText(heading.text);
        std::string anchor;
        if (heading.level == 1)
            m_title = text;
        // Only the document's own words are headings of this level.
        if (heading.level == 2) {
            const std::string id = replaced(toLower(text), " ", "-");
            anchor = fmt::format(R"( id="{}")", id);
            m_contents += fmt::format("<a href=\"#{}\">{}</a>\n", id, text);
        }
        m_body += fmt::format("<h{0}{1}>{2}</h{0}>\n", heading.level, anchor, text);
    }

    void operator()(const Paragraph& paragraph) { m_body += "<p>" + lineText(paragraph.text) + "</p>\n"; }

    void operator()(const Grid& grid) {
        const auto look = [&](std::size_t column) {
            return column >= grid.firstAmount ? R"( class="amount")" : "";
        };
        m_body += "<div class=\"wide\"><table>\n<thead><tr>";
        for (std::size_t column = 0; column < grid.headings.size(); ++column)
            m_body += fmt::format("<th{}>{}</th>", look(column), htmlText(grid.headings[column]));
        m_body += "</tr></thead>\n<tbody>\n";
        for (const Grid::Row& row : grid.rows) {
            m_body += row.startsGroup ? R"(<tr class="group">)" : "<tr>";
            for (std::size_t column = 0; column < row.cells.size(); ++column) {
                std::vector<std::string> lines;
                for (const Text& line : row.cells[column])
                    if (!line.spans.empty())
                        lines.push_back(lineText(line));
                m_body += fmt::format("<td{}>{}</td>", look(column), join(lines, "<br>"));
            }
            m_body += "</tr>\n";
        }
        m_body += "</tbody>\n</table></div>\n";
    }

    void operator()(const Diagram& diagram) {
        try {
            m_body += htmlFigure(diagram, m_task);
        } catch (const Error& tooLarge) {
            (*this)(Paragraph{tooLarge.what()});
        }
    }

    std::string text() const {
        return fmt::format(pageText, fmt::arg("title", m_title),
                           fmt::arg("style", readTextFile(":/templates/document.css")),
                           fmt::arg("contents", m_contents), fmt::arg("body", m_body));
    }

private:
    Task& m_task;
    std::string m_title;
    std::string m_contents;
    std::string m_body;
};

} // namespace

std::string htmlText(std::string_view text) {
    return QString::fromStdString(withVisibleControls(text)).toHtmlEscaped().toStdString();
}

std::string htmlTemplate(std::string_view source, std::string_view tag) {
    std::string text;
    std::size_t done = 0;
    for (const HoleSpan& hole : findHoles(source)) {
        text +=
            fmt::format(R"({0}<{1} class="hole">{2}</{1}>)", htmlText(source.substr(done, hole.begin - done)),
                        tag, htmlText(source.substr(hole.begin, hole.end - hole.begin)));
        done = hole.end;
    }
    return text + htmlText(source.substr(done));
}

std::string toHtml(const Blocks& blocks, Task& task) {
    Page page(task);
    for (const Block& block : blocks)
        std::visit(page, block);
    return page.text();
}

} // namespace keyloom::document
