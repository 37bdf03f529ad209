#include "core/formats/delimited.h"

#include "core/dynamo/number.h"
#include "core/support/byte_buffer.h"

#include <csv.h>

#include <utility>

namespace keyloom {
namespace {

constexpr auto npos = std::string_view::npos;

/// Looks past apostrophes, so that text which only looks guarded is guarded too, and comes back whole.
bool needsGuard(std::string_view cell) {
    const std::size_t start = cell.find_first_not_of("' \n");
    if (start == npos || std::string_view("=+-@\t\r").find(cell[start]) == npos)
        return false;
    return cell[start] != '-' || !Number::parse(cell.substr(start));
}

std::string_view withoutGuard(std::string_view cell) {
    return cell.starts_with('\'') && needsGuard(cell.substr(1)) ? cell.substr(1) : cell;
}

std::string inQuotes(std::string_view cell) {
    std::string text(csv_write(nullptr, 0, cell.data(), cell.size()), '"');
    csv_write(text.data(), text.size(), cell.data(), cell.size());
    return text;
}

/// Gathers libcsv's cells into rows, and counts lines.
class RowParser {
public:
    RowParser(char separator, std::function<void(const DelimitedRow&)> visit) : m_visit(std::move(visit)) {
        csv_init(&m_parser, CSV_REPALL_NL);
        csv_set_delim(&m_parser, static_cast<unsigned char>(separator));
        csv_set_blk_size(&m_parser, 1U << 16U);
    }
    RowParser(const RowParser&) = delete;
    RowParser& operator=(const RowParser&) = delete;
    ~RowParser() { csv_free(&m_parser); }

    csv_parser* settings() { return &m_parser; }

    /// False if the quoting is faulty.
    bool parse(std::string_view text) {
        m_hasQuotes = text.find('"') != npos;
        m_unchecked = text;
        bool fine = csv_parse(&m_parser, text.data(), text.size(), onCell, onRow, this) == text.size();
        if (fine) {
            csv_set_opts(&m_parser, CSV_REPALL_NL | CSV_STRICT | CSV_STRICT_FINI);
            fine = csv_fini(&m_parser, onCell, onRow, this) == 0;
        }
        if (m_failure)
            std::rethrow_exception(m_failure);
        return fine;
    }

    std::size_t line() const { return m_line; }

private:
    static void onCell(void* bytes, std::size_t size, void* self) {
        auto& parser = *static_cast<RowParser*>(self);
        const std::string_view cell(static_cast<const char*>(bytes), size);
        if (parser.m_hasQuotes)
            parser.checkQuoting(cell);
        parser.m_bytes += withoutGuard(cell);
        parser.m_ends.push_back(parser.m_bytes.size());
    }

    // An exception must not pass through the C library.
    static void onRow(int terminator, void* self) {
        auto& parser = *static_cast<RowParser*>(self);
        try {
            if (!parser.m_failure)
                parser.endRow(terminator);
        } catch (...) {
            parser.m_failure = std::current_exception();
        }
    }

    /// libcsv forgives a stray quote by reading on, which can join whole rows into one cell.
    void checkQuoting(std::string_view cell) {
        if (cell.find('\n') == npos || cell.find('"') == npos)
            return;
        const std::size_t found = m_unchecked.find(inQuotes(cell));
        m_isSound = m_isSound && found != npos;
        m_unchecked.remove_prefix(found == npos ? 0 : found);
    }

    void endRow(int terminator) {
        if (std::exchange(m_terminator, terminator) == '\r' && terminator == '\n' && m_ends.empty())
            return;
        const std::string_view bytes = m_bytes.view();
        m_cells.clear();
        std::size_t start = 0;
        for (const std::size_t end : m_ends) {
            m_cells.emplace_back(bytes.data() + start, end - start);
            start = end;
        }
        m_visit({m_cells, m_line++, std::exchange(m_isSound, true)});
        if (m_hasQuotes && bytes.find('\n') != npos)
            m_line += static_cast<std::size_t>(std::ranges::count(bytes, '\n'));
        m_bytes.truncate(0);
        m_ends.clear();
    }

    csv_parser m_parser{};
    std::function<void(const DelimitedRow&)> m_visit;
    std::exception_ptr m_failure;
    ByteBuffer m_bytes;
    std::vector<std::size_t> m_ends;
    std::vector<std::string_view> m_cells;
    std::size_t m_line = 0;
    int m_terminator = 0;
    std::string_view m_unchecked;
    bool m_hasQuotes = false;
    bool m_isSound = true;
};

bool isCellEdge(char byte, char separator) {
    return byte == separator || byte == '\n' || byte == '\r';
}

/// The position after the quote that closes the one at `open`, by libcsv's rules.
std::size_t endOfQuoted(std::string_view text, std::size_t open, char separator, std::string_view spaces) {
    for (std::size_t quote = text.find('"', open + 1); quote != npos; quote = text.find('"', quote + 1)) {
        const std::size_t next = text.find_first_not_of(spaces, quote + 1);
        if (next == npos || isCellEdge(text[next], separator))
            return quote + 1;
        if (text[quote + 1] == '"')
            ++quote;
    }
    return npos;
}

} // namespace

TextTable parseClipboardTable(std::string_view text) {
    if (text.find_first_of("\t\r\n") == npos)
        return text.empty() ? TextTable() : TextTable{{std::string(text)}};
    // Spreadsheets leave a cell such as `"So" she said` unquoted. Then no quote is special.
    TextTable rows;
    for (const char quote : {'"', '\0'}) {
        rows.clear();
        RowParser parser('\t', [&](const DelimitedRow& row) {
            auto& cells = rows.emplace_back(row.cells.begin(), row.cells.end());
            cells.resize(std::max<std::size_t>(cells.size(), 1));
        });
        csv_set_space_func(parser.settings(), [](unsigned char) { return 0; });
        csv_set_quote(parser.settings(), static_cast<unsigned char>(quote));
        csv_set_opts(parser.settings(), CSV_REPALL_NL | CSV_STRICT);
        if (parser.parse(text))
            break;
    }
    return rows;
}

void appendDelimitedRow(std::string& out, std::span<const std::string> cells, char separator) {
    for (const std::string& cell : cells) {
        if (&cell != cells.data())
            out += separator;
        const std::string text = needsGuard(cell) ? '\'' + cell : cell;
        // A spreadsheet may split at its own separator, so any of them calls for quotes.
        const bool isPlain = text.find_first_of(separator == '\t' ? "\"\r\n" : "\"\r\n,;\t") == npos &&
                             text.find(separator) == npos && !text.starts_with(' ') && !text.ends_with(' ');
        out += isPlain ? text : inQuotes(text);
    }
    out += '\n';
}

std::string toDelimited(const TextTable& rows, char separator) {
    std::string text;
    for (const auto& row : rows)
        appendDelimitedRow(text, row, separator);
    return text;
}

void forEachDelimitedRow(std::string_view text, char separator,
                         const std::function<void(const DelimitedRow&)>& visit) {
    RowParser parser(separator, visit);
    if (!parser.parse(text))
        visit({.line = parser.line(), .isSound = false});
}

std::size_t lengthOfWholeRows(std::string_view text, char separator) {
    const std::string_view spaces = separator == '\t' ? " " : " \t";
    if (text.ends_with('\r'))
        text.remove_suffix(1);
    std::size_t length = 0;
    for (std::size_t from = 0; from < text.size();) {
        const std::size_t quote = std::min(text.find('"', from), text.size());
        const std::string_view unquoted = text.substr(from, quote - from);
        if (const std::size_t lineEnd = unquoted.find_last_of("\r\n"); lineEnd != npos)
            length = from + lineEnd + 1;
        const std::size_t before = text.substr(0, quote).find_last_not_of(spaces);
        const bool opens = before == npos || isCellEdge(text[before], separator);
        from = opens ? endOfQuoted(text, quote, separator, spaces) : quote + 1;
    }
    return length;
}

} // namespace keyloom
