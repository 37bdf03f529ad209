#pragma once

#include "core/diagram/diagram.h"
#include "core/support/task.h"

#include <variant>

// A document, apart from its markup. Every string in it is plain text.
namespace keyloom::document {

struct Span {
    enum class Style { Plain, Strong, Muted, Code, Template, Good, Warning, Error };
    std::string text;
    Style style = Style::Plain;
};
using Style = Span::Style;

/// A line. A plain string converts to one.
struct Text {
    std::vector<Span> spans;

    Text() = default;
    Text(std::string text, Style style = Style::Plain) { add(std::move(text), style); }
    Text(const char* text) : Text(std::string(text)) {}
    Text& add(std::string text, Style style = Style::Plain);
    /// Each in that style, with commas between.
    Text& addList(const std::vector<std::string>& texts, Style style);
};

struct Heading {
    /// 1 is the title.
    int level = 2;
    std::string text;
};

struct Paragraph {
    Text text;
};

struct Grid {
    /// The lines of one cell.
    using Cell = std::vector<Text>;
    struct Row {
        std::vector<Cell> cells;
        /// It is set off from the row above.
        bool startsGroup = false;
    };

    std::vector<std::string> headings;
    std::vector<Row> rows;
    /// Columns from this one on hold amounts.
    std::size_t firstAmount = std::string::npos;

    /// Drops the columns in which no row has anything.
    void dropEmptyColumns();
};

using Block = std::variant<Heading, Paragraph, Grid, Diagram>;
/// The first is the title.
using Blocks = std::vector<Block>;

/// GitHub's dialect, with diagrams in Mermaid.
std::string toMarkdown(const Blocks& blocks);
/// One page that needs no script and no other file.
std::string toHtml(const Blocks& blocks, Task& task);

} // namespace keyloom::document
