#include "app/cli/blocks_text.h"

#include "app/cli/terminal.h"

namespace keyloom::cli {

std::string blocksText(const migrate::Blocks& blocks, bool colour) {
    using Kind = migrate::Block::Kind;
    std::string text;
    for (const migrate::Block& block : blocks) {
        const std::string line = printable(block.text);
        const auto in = [&](Style style) { return colour ? styled(style, line) : line; };
        switch (block.kind) {
        case Kind::Detail:
            text += "   " + line + '\n';
            break;
        case Kind::Warning:
            text += " ! " + in(Style::Yellow) + '\n';
            break;
        case Kind::Bullet:
            text += " - " + line + '\n';
            break;
        case Kind::Table:
            text += tableText(block.rows, colour);
            break;
        default:
            text += (text.empty() ? "" : "\n") + in(Style::Bold) + '\n';
        }
    }
    return text;
}

} // namespace keyloom::cli
