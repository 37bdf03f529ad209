#include "core/exports/document/blocks.h"

namespace keyloom::document {

Text& Text::add(std::string text, Style style) {
    if (!text.empty())
        spans.push_back({std::move(text), style});
    return *this;
}

Text& Text::addList(const std::vector<std::string>& texts, Style style) {
    for (const std::string& text : texts)
        add(&text == texts.data() ? "" : ", ").add(text, style);
    return *this;
}

void Grid::dropEmptyColumns() {
    for (std::size_t column = headings.size(); column-- > 0;) {
        const auto isBlank = [&](const Row& row) {
            return std::ranges::all_of(row.cells[column],
                                       [](const Text& line) { return line.spans.empty(); });
        };
        if (!std::ranges::all_of(rows, isBlank))
            continue;
        const auto offset = static_cast<std::ptrdiff_t>(column);
        headings.erase(headings.begin() + offset);
        for (Row& row : rows)
            row.cells.erase(row.cells.begin() + offset);
        firstAmount -= column < firstAmount ? 1 : 0;
    }
}

} // namespace keyloom::document
