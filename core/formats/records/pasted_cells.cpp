#include "core/formats/records/pasted_cells.h"

#include "core/dynamo/json.h"
#include "core/formats/records/csv_records.h"
#include "core/keys/attribute_values.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {
namespace {

constexpr std::size_t headBytes = 64 << 10;

/// JSON that is aimed at a column of maps or lists is a value, not records.
bool isJsonRecords(std::string_view text, const Attribute& target) {
    const std::string_view start = trimmed(text);
    const std::string_view object = start.starts_with('[') ? trimmed(start.substr(1)) : start;
    return object.starts_with('{') && trimmed(object.substr(1)).starts_with('"') &&
           start.find('\n') != std::string_view::npos && target.type != AttributeType::Any &&
           !isContainer(storedType(target.type));
}

bool hasSpellings(const Attribute& attribute) {
    return attribute.type == AttributeType::Date || attribute.type == AttributeType::Timestamp ||
           attribute.type == AttributeType::Boolean || storedType(attribute.type) == Type::Number;
}

void respell(PastedCells& pasted, const std::vector<Attribute>& columns) {
    CsvLayout layout{{RecordFormat::Csv, '\t'}};
    for (const Attribute& column : columns)
        layout.shown.columns.push_back({.attribute = hasSpellings(column) ? column.name : ""});
    CsvRecords reader(layout, columns, {});
    reader.study(toDelimited(pasted.cells, '\t'), 1);
    for (std::size_t row = 0; row < pasted.cells.size(); ++row) {
        for (std::size_t column = 0; column < pasted.cells[row].size(); ++column) {
            std::string& cell = pasted.cells[row][column];
            const CellReading reading = reader.read(column, cell);
            if (reading.value)
                cell = toDisplayText(reading.value);
            else if (!reading.doubt.empty() && pasted.doubt.empty())
                pasted.doubt = fmt::format("In row {} of the text, {}", row + 1, reading.doubt);
        }
    }
}

} // namespace

PastedCells readPastedCells(std::string_view text, const std::vector<Attribute>& columns,
                            std::size_t firstColumn) {
    PastedCells pasted{parseClipboardTable(text)};
    const std::vector<Attribute> targets(columns.begin() + static_cast<std::ptrdiff_t>(firstColumn),
                                         columns.end());
    const auto overflows = [&](const std::vector<std::string>& row) {
        return row.size() > targets.size() &&
               !std::all_of(row.begin() + std::ssize(targets), row.end(), std::mem_fn(&std::string::empty));
    };
    const bool namesColumns =
        isJsonRecords(text, targets.front()) ||
        (pasted.cells.size() > 1 &&
         findCsvLayout(text.substr(0, headBytes), true, columns, {.leavesOutRepeats = true}).shown.hasHeader);
    pasted.needsMapping = namesColumns || std::ranges::any_of(pasted.cells, overflows);
    if (!pasted.needsMapping)
        pasted.mapping = namesOf(targets);
    respell(pasted, targets);
    return pasted;
}

} // namespace keyloom
