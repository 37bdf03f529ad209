#include "core/formats/records/csv_layout.h"

#include "core/formats/delimited.h"
#include "core/support/error.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <QString>
#include <fmt/core.h>

#include <map>
#include <set>

namespace keyloom {
namespace {

constexpr std::size_t rowsSearched = 30;
constexpr std::size_t mostColumns = 4096;

/// Without case, spaces and punctuation: "Ticket ID" and "ticket_id" are both "ticketid".
QString looseName(const std::string& name) {
    return QString::fromStdString(name).toCaseFolded().removeIf(
        [](QChar letter) { return !letter.isLetterOrNumber(); });
}

/// A row that might be the header.
struct Candidate {
    char separator = ',';
    std::size_t line = 0;
    std::vector<std::string> cells;
    std::size_t filled = 0;
    /// How many attributes it names.
    std::size_t named = 0;
};

std::vector<Candidate> firstRows(std::string_view head, char separator, const std::set<QString>& names) {
    std::vector<Candidate> rows;
    forEachDelimitedRow(head, separator, [&](const DelimitedRow& row) {
        if (rows.size() == rowsSearched)
            return;
        if (row.cells.size() > mostColumns)
            throw Error(RowPlace{row.line + 1}.text(),
                        fmt::format("this row has more cells than the limit of {}.", mostColumns));
        Candidate candidate{separator, row.line + 1};
        std::set<QString> unnamed = names;
        for (const std::string_view cell : row.cells) {
            const std::string& text = candidate.cells.emplace_back(trimmed(cell));
            candidate.filled += text.empty() ? 0 : 1;
            candidate.named += unnamed.erase(looseName(text));
        }
        const bool namesSeparator = row.line == 0 && head.starts_with("sep=");
        if (candidate.filled != 0 && !namesSeparator)
            rows.push_back(std::move(candidate));
    });
    return rows;
}

std::string separatorsToTry(std::string_view head, bool isPasted, char given) {
    if (given != 0)
        return {given};
    if (head.starts_with("sep=") && head.size() > 4)
        return {head[4]};
    return isPasted && head.find('\t') != std::string_view::npos ? "\t" : ",;\t|";
}

std::vector<RecordColumn> columnsByHeading(const std::vector<std::string>& headings,
                                           const std::vector<Attribute>& attributes) {
    std::map<QString, std::string> unclaimed;
    for (const Attribute& attribute : attributes)
        if (!contains(headings, attribute.name) && attribute.computed.empty())
            unclaimed.emplace(looseName(attribute.name), attribute.name);
    std::vector<RecordColumn> columns;
    for (const std::string& heading : headings) {
        const auto match = unclaimed.find(looseName(heading));
        const bool isLoose =
            match != unclaimed.end() && !match->first.isEmpty() && !findNamed(attributes, heading);
        columns.push_back({heading, isLoose ? match->second : heading});
    }
    return columns;
}

std::vector<RecordColumn> columnsInOrder(std::size_t count, const std::vector<Attribute>& attributes) {
    std::vector<RecordColumn> columns(count);
    auto next = columns.begin();
    for (const Attribute& attribute : attributes)
        if (attribute.computed.empty() && next != columns.end())
            next++->attribute = attribute.name;
    return columns;
}

/// The row that names most attributes, or else the first of the fullest, under the separator that suits.
std::pair<Candidate, std::vector<Candidate>>
findHeader(std::string_view head, bool isPasted, const std::vector<Attribute>& attributes, char given) {
    std::set<QString> names;
    for (const Attribute& attribute : attributes)
        names.insert(looseName(attribute.name));
    names.erase(QString());
    const auto merit = [](const Candidate& row) {
        // A data frame's header has no heading over the row numbers.
        const bool numbersRows = row.line == 1 && row.filled >= 2 && row.cells[0].empty();
        return std::pair(row.named, row.named == 0 ? row.filled + (numbersRows ? 1 : 0) : 0);
    };
    std::pair<Candidate, std::vector<Candidate>> best{{.separator = given == 0 ? ',' : given}, {}};
    for (const char separator : separatorsToTry(head, isPasted, given)) {
        std::vector<Candidate> rows = firstRows(head, separator, names);
        const auto header = std::ranges::max_element(rows, {}, merit);
        if (header != rows.end() && merit(*header) > merit(best.first))
            best = {*header, rows};
    }
    return best;
}

} // namespace

CsvLayout findCsvLayout(std::string_view head, bool isPasted, const std::vector<Attribute>& attributes,
                        const ReadOptions& options) {
    auto [header, rows] = findHeader(head, isPasted, attributes, options.separator);
    // One cell that happens to spell an attribute's name does not make a pasted row a header.
    const bool isConvincing =
        header.named >= 2 || (header.named == 1 && header.filled <= 2 && header.line == rows[0].line);
    // A spreadsheet copies one column with no tab, whatever commas it holds.
    if (isPasted && !isConvincing && options.separator == 0)
        std::tie(header, rows) = findHeader(head, isPasted, attributes, '\t');
    CsvLayout layout{
        {RecordFormat::Csv, header.separator, options.hasHeader.value_or(!isPasted || isConvincing)}};
    RecordLayout& shown = layout.shown;
    if (shown.hasHeader) {
        layout.headerLine = header.line;
        shown.columns = columnsByHeading(header.cells, attributes);
    } else {
        layout.headerLine = head.starts_with("sep=") ? 1 : 0;
        std::size_t width = 0;
        for (const Candidate& row : rows)
            width = std::max(width, row.cells.size());
        shown.columns = columnsInOrder(width, attributes);
    }
    std::set<std::string> filled(options.mapping.begin(), options.mapping.end());
    for (std::size_t column = options.mapping.size();
         options.leavesOutRepeats && column < shown.columns.size(); ++column)
        if (std::string& attribute = shown.columns[column].attribute; !filled.insert(attribute).second)
            attribute.clear();
    applyMapping(shown.columns, options.mapping);
    for (const Candidate& row : rows)
        if (row.line < layout.headerLine)
            shown.notes.push_back(
                fmt::format("Line {} is above the header, and is not read as a record.", row.line));
    for (std::size_t column = 0; column < shown.columns.size(); ++column) {
        const auto fills = [&](const Candidate& row) {
            return row.line > layout.headerLine && column < row.cells.size() && !row.cells[column].empty();
        };
        const auto example = std::ranges::find_if(rows, fills);
        if (example == rows.end())
            continue;
        shown.columns[column].example = shortened(example->cells[column]);
        if (column >= options.mapping.size() && shown.columns[column].attribute.empty())
            shown.notes.push_back(
                fmt::format("Column {} {}, and is left out.", column + 1,
                            shown.columns[column].heading.empty() ? "has no heading" : "repeats another"));
    }
    return layout;
}

void applyMapping(std::vector<RecordColumn>& columns, const std::vector<std::string>& mapping) {
    std::map<std::string_view, std::size_t> filledBy;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        std::string& attribute = columns[column].attribute;
        if (column < mapping.size())
            attribute = mapping[column];
        if (const auto [earlier, isNew] = filledBy.emplace(attribute, column); !isNew && !attribute.empty())
            throw Error(fmt::format("columns {} and {} both hold {}. Rename or remove one.",
                                    earlier->second + 1, column + 1, shortened(attribute)));
    }
}

} // namespace keyloom
