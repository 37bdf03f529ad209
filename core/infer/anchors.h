#pragma once

#include "core/infer/draft.h"

#include <algorithm>

namespace keyloom::infer {

/// A stretch of one item's key.
struct Cell {
    std::size_t item = 0;
    std::string_view text;
};
/// The same stretch of several items' keys.
using Cells = std::vector<Cell>;

template <class Test>
bool allTexts(const Cells& cells, Test&& test) {
    return std::ranges::all_of(cells, test, &Cell::text);
}

template <class Cut>
Cells cutEach(Cells cells, Cut&& cut) {
    for (Cell& cell : cells)
        cell.text = cut(cell.text);
    return cells;
}

std::size_t distinctTexts(const Cells& cells);
double weightOf(const Draft& draft, const Cells& cells);

/// A stored attribute that every cell holds, or all but a negligible few.
struct Anchor {
    Template::Part hole;
    /// If the attribute is a timestamp, and the key has it in this form.
    std::optional<TimeFormat> format;
    /// For the cells that hold it.
    Cells before;
    Cells found;
    Cells after;
};

enum class Bounds { Segments, Words };
/// The longest that is unlikely to be there by chance. `label` is the fixed word before the cells.
std::optional<Anchor> findAnchor(const Draft& draft, std::size_t key, const Cells& cells,
                                 std::string_view label, Bounds bounds);
/// A hole such as {id|shard:8} that gives these small numbers.
std::optional<Template::Part> findShard(const Draft& draft, const Cells& cells);

/// The value as a key holds it; none if the attribute or the filters refuse it.
std::optional<std::string> keyForm(const Attribute& attribute, const std::vector<Filter>& filters,
                                   ValueView value);

} // namespace keyloom::infer
