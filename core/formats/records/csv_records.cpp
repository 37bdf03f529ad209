#include "core/formats/records/csv_records.h"

#include "core/formats/records/json_records.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

namespace keyloom {

CsvRecords::CsvRecords(CsvLayout layout, const std::vector<Attribute>& attributes, const ReadOptions& options)
    : m_layout(std::move(layout)), m_given{options.dateOrder, options.decimalMark}, m_mends(options.mends) {
    const std::vector<RecordColumn>& columns = m_layout.shown.columns;
    for (std::size_t position = 0; position < columns.size(); ++position) {
        const std::string& name = columns[position].attribute;
        const Attribute* declared = findNamed(attributes, name);
        if (!name.empty())
            m_columns.push_back({position, declared ? *declared : Attribute{.name = name}});
        if (declared && needsValue(*declared))
            m_fewestCells = position + 1;
    }
    settle();
}

void CsvRecords::settle() {
    // One program wrote every number, but dates are often typed.
    SpellingClues file;
    for (const Column& column : m_columns) {
        file.point = file.point || column.clues.point;
        file.comma = file.comma || column.clues.comma;
    }
    for (Column& column : m_columns) {
        column.spelling = m_given;
        column.spelling.trustsPoint = m_layout.shown.separator != ';' && !file.comma;
        if (m_given.dateOrder == DateOrder::Unknown)
            column.spelling.dateOrder = column.clues.dateOrder();
        if (m_given.decimalMark == DecimalMark::Unknown)
            column.spelling.decimalMark =
                (column.clues.point || column.clues.comma ? column.clues : file).decimalMark();
    }
}

bool CsvRecords::study(std::string_view rows, std::size_t firstLine) {
    forEachDelimitedRow(rows, m_layout.shown.separator, [&](const DelimitedRow& row) {
        if (!isData(row, firstLine + row.line))
            return;
        for (Column& column : m_columns) {
            const std::string_view cell =
                column.position < row.cells.size() ? row.cells[column.position] : "";
            if (cell.empty() || plainCell(column.attribute, cell))
                continue;
            column.clues.note(column.attribute, cell);
            if (column.doubtful.empty() &&
                !readCell(column.attribute, cell, column.spelling, m_mends).doubt.empty())
                column.doubtful = cell;
        }
    });
    settle();
    return std::ranges::any_of(m_columns, [this](const Column& column) {
        return !readCell(column.attribute, column.doubtful, column.spelling, m_mends).doubt.empty();
    });
}

CellReading CsvRecords::read(std::size_t position, std::string_view cell) const {
    const auto column = std::ranges::find(m_columns, position, &Column::position);
    return column == m_columns.end() ? CellReading()
                                     : readCell(column->attribute, cell, column->spelling, m_mends);
}

bool CsvRecords::isData(const DelimitedRow& row, std::size_t line) const {
    const auto isBlank = [](std::string_view cell) { return trimmed(cell).empty(); };
    // Files that were joined end to end repeat their header.
    const bool repeatsHeader = row.cells.size() > 1 && std::ranges::equal(row.cells, m_layout.shown.columns,
                                                                          {}, {}, &RecordColumn::heading);
    return line > m_layout.headerLine && !repeatsHeader && !std::ranges::all_of(row.cells, isBlank);
}

std::string CsvRecords::addFields(const DelimitedRow& row, RecordBlockBuilder& builder) const {
    const std::size_t width = m_layout.shown.columns.size();
    const auto surplus = row.cells.subspan(std::min(width, row.cells.size()));
    if (row.cells.size() < m_fewestCells || !std::ranges::all_of(surplus, &std::string_view::empty))
        return fmt::format("this row has {}, but there are {}. {}", counted(row.cells.size(), "cell"),
                           counted(width, "column"),
                           surplus.empty() ? "Add the missing cells."
                                           : "Put quotes around a cell that holds the separator.");
    for (const Column& column : m_columns) {
        if (column.position >= row.cells.size() || row.cells[column.position].empty())
            continue;
        const std::string_view cell = row.cells[column.position];
        if (const ValueView plain = plainCell(column.attribute, cell)) [[likely]] {
            builder.add(column.attribute.name, plain);
            continue;
        }
        CellReading reading = readCell(column.attribute, cell, column.spelling, m_mends);
        if (!reading.doubt.empty())
            return std::move(reading.doubt);
        if (reading.value)
            builder.add(column.attribute.name, reading.value);
    }
    return {};
}

void CsvRecords::parse(const Chunk& chunk, RecordBlockBuilder& builder, RecordBatch& batch) const {
    const bool isValidText = encodingFault(chunk.text(), m_mends).empty();
    forEachDelimitedRow(chunk.text(), m_layout.shown.separator, [&](const DelimitedRow& row) {
        const RowPlace place{chunk.firstLine + row.line};
        std::string fault;
        if (!row.isSound)
            fault = "a quote in this row is not closed, so the lines after it, up to the next closing quote, "
                    "are not read either. Close it, or remove it.";
        else if (!isData(row, place.line))
            return;
        for (std::size_t cell = 0; !isValidText && fault.empty() && cell < row.cells.size(); ++cell)
            fault = encodingFault(row.cells[cell], m_mends);
        if (fault.empty())
            fault = addFields(row, builder);
        if (fault.empty())
            batch.endRecord(builder, place);
        else
            batch.refuse(builder, place, std::move(fault));
    });
}

} // namespace keyloom
