#pragma once

#include "core/formats/delimited.h"

namespace keyloom::migrate {

/// A piece of a report for people. The terminal, Markdown and the window each show a list of these.
struct Block {
    enum class Kind {
        Title,
        Heading,
        Step,    ///< It starts with its number.
        Detail,  ///< A line about the step above.
        Warning, ///< The same, for something that needs attention.
        Bullet,
        Table ///< The first row is the headings.
    };
    Kind kind = Kind::Bullet;
    std::string text;
    TextTable rows;
    /// The columns that hold keys or templates.
    std::vector<std::size_t> keyColumns;
};
using Blocks = std::vector<Block>;

std::string toMarkdown(const Blocks& blocks);

} // namespace keyloom::migrate
