#include "core/migrate/blocks.h"

#include "core/formats/chart_text.h"

namespace keyloom::migrate {

std::string toMarkdown(const Blocks& blocks) {
    using Kind = Block::Kind;
    std::string text;
    bool inList = false;
    for (const Block& block : blocks) {
        const bool isListed = block.kind >= Kind::Detail && block.kind <= Kind::Bullet;
        if (!text.empty() && !(isListed && inList))
            text += '\n';
        inList = isListed;
        const std::string line = markdownText(block.text);
        switch (block.kind) {
        case Kind::Title:
            text += "## " + line + '\n';
            break;
        case Kind::Heading:
            text += "### " + line + '\n';
            break;
        case Kind::Step:
            text += "**" + line + "**\n";
            break;
        case Kind::Warning:
            text += "- **" + line + "**\n";
            break;
        case Kind::Table:
            text += markdownTable(block.rows);
            break;
        default:
            text += "- " + line + '\n';
        }
    }
    return text;
}

} // namespace keyloom::migrate
