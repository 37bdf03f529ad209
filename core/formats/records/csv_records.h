#pragma once

#include "core/formats/delimited.h"
#include "core/formats/records/cell_values.h"
#include "core/formats/records/chunk_cutter.h"
#include "core/formats/records/csv_layout.h"

namespace keyloom {

/// Turns rows into records. Once it has studied the text, any thread may parse with it.
class CsvRecords {
public:
    CsvRecords(CsvLayout layout, const std::vector<Attribute>& attributes, const ReadOptions& options);

    /// Learns how each column spells dates and numbers. True while a cell seen so far is in doubt.
    bool study(std::string_view rows, std::size_t firstLine);
    void parse(const Chunk& chunk, RecordBlockBuilder& builder, RecordBatch& batch) const;
    /// The cell of a column, read as what has been studied suggests. Absent if the column is left out.
    CellReading read(std::size_t position, std::string_view cell) const;

private:
    struct Column {
        std::size_t position = 0;
        Attribute attribute;
        CellSpelling spelling;
        SpellingClues clues;
        /// The first cell that needed a clue.
        std::string doubtful;
    };

    void settle();
    bool isData(const DelimitedRow& row, std::size_t line) const;
    /// Returns why the row gives no record, or else nothing.
    std::string addFields(const DelimitedRow& row, RecordBlockBuilder& builder) const;

    CsvLayout m_layout;
    CellSpelling m_given;
    Mends m_mends;
    /// Those that fill an attribute.
    std::vector<Column> m_columns;
    /// Rows may leave off their last cells, but not one that a record needs.
    std::size_t m_fewestCells = 0;
};

} // namespace keyloom
