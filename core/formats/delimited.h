#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Comma-separated text and its relatives, as spreadsheets read and write them.
namespace keyloom {

using TextTable = std::vector<std::vector<std::string>>;

/// Tab-separated, with a spreadsheet's quoting. Text with no tab or line break is one cell, as it is.
TextTable parseClipboardTable(std::string_view text);

/// Ends each row with a line feed. A cell that a spreadsheet would run as a formula gets an apostrophe in
/// front, which the readers here take off again.
std::string toDelimited(const TextTable& rows, char separator);
void appendDelimitedRow(std::string& out, std::span<const std::string> cells, char separator);

struct DelimitedRow {
    std::span<const std::string_view> cells;
    /// Where it starts, from 0.
    std::size_t line = 0;
    /// False if a quote that is not closed has taken in the lines after it.
    bool isSound = true;
};

/// Visits every row, empty lines too. Spaces around a cell are dropped, unless they are inside its quotes.
void forEachDelimitedRow(std::string_view text, char separator,
                         const std::function<void(const DelimitedRow&)>& visit);
/// How much of `text`, which starts at a row, is rows that no later text could continue.
std::size_t lengthOfWholeRows(std::string_view text, char separator);

} // namespace keyloom
