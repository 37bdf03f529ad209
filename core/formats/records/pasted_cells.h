#pragma once

#include "core/formats/delimited.h"
#include "core/model/model.h"

namespace keyloom {

struct PastedCells {
    /// With dates, numbers and truth values read as an import reads them, and spelled as a user would type
    /// them.
    TextTable cells;
    /// The text has a header row, is JSON records, or is wider than the room for it.
    bool needsMapping = false;
    /// Otherwise, what its columns fill.
    std::vector<std::string> mapping;
    /// If a cell could mean two things: the row, the cause and the mend.
    std::string doubt;
};

/// Reads the clipboard's text for a grid with these columns, where it is to start at `firstColumn`.
PastedCells readPastedCells(std::string_view text, const std::vector<Attribute>& columns,
                            std::size_t firstColumn);

} // namespace keyloom
