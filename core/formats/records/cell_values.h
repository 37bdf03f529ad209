#pragma once

#include "core/formats/records/reading.h"

// Dates, numbers and truth values as spreadsheets spell them.
namespace keyloom {

/// How a column's doubtful cells are to be read.
struct CellSpelling {
    DateOrder dateOrder = DateOrder::Unknown;
    DecimalMark decimalMark = DecimalMark::Unknown;
    /// Nothing hints at decimal commas, so 1.234 means what it does in JSON.
    bool trustsPoint = true;
};

/// What the cells that can be read only one way say about the others.
struct SpellingClues {
    bool dayFirst = false;
    bool monthFirst = false;
    bool point = false;
    bool comma = false;

    void note(const Attribute& attribute, std::string_view cell);
    DateOrder dateOrder() const;
    DecimalMark decimalMark() const;
};

struct CellReading {
    /// Absent for an empty cell. Text that does not fit the type stays a string, for the transform to refuse.
    Value value;
    /// If the cell could mean two things: the cause and the mend.
    std::string doubt;
};

CellReading readCell(const Attribute& attribute, std::string_view cell, const CellSpelling& spelling,
                     const Mends& mends);
/// The cell itself where it is spelled as JSON would have it, which is quick to see. Otherwise absent.
ValueView plainCell(const Attribute& attribute, std::string_view cell);

} // namespace keyloom
