#include "core/formats/records/chunk_cutter.h"

#include "core/formats/delimited.h"
#include "core/support/error.h"

namespace keyloom {
namespace {

constexpr auto npos = std::string_view::npos;
/// Small enough that a chunk, its records and its items stay in a core's cache.
constexpr std::size_t chunkBytes = 256 << 10;
constexpr std::size_t longestRecord = 8 << 20;

} // namespace

std::size_t occurrences(std::string_view text, char byte) {
    std::size_t count = 0;
    for (std::size_t found = text.find(byte); found != npos; found = text.find(byte, found + 1))
        ++count;
    return count;
}

std::size_t endOfValue(std::string_view text, std::size_t start) {
    if (text[start] != '{' && text[start] != '[' && text[start] != '"')
        return text.find_first_of(",] \t\r\n", start + 1);
    std::size_t depth = 0;
    for (std::size_t at = start; at < text.size(); ++at) {
        const char byte = text[at];
        if (byte == '"') {
            for (++at; at < text.size() && text[at] != '"'; ++at)
                if (text[at] == '\\') [[unlikely]]
                    ++at;
            if (depth == 0 && at < text.size())
                return at + 1;
        } else if (byte == '{' || byte == '[') {
            ++depth;
        } else if ((byte == '}' || byte == ']') && --depth == 0) {
            return at + 1;
        }
    }
    return npos;
}

void ChunkCutter::fail(const std::string& cause) {
    m_fault = RowPlace{m_line}.text() + ": " + cause;
}

std::size_t ChunkCutter::cutLines(std::string_view text, bool isLast, Chunk& chunk) {
    std::size_t start = 0;
    while (start < text.size()) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        if (end == text.size() && !isLast)
            break;
        if (!std::ranges::all_of(text.substr(start, end - start), isJsonSpace))
            chunk.pieces.push_back({start, end - start, {m_line}});
        ++m_line;
        start = std::min(end + 1, text.size());
    }
    return start;
}

bool ChunkCutter::takePunctuation(char byte) {
    if (m_expected == Expected::Start && byte == '[')
        m_expected = Expected::FirstElement;
    else if (m_expected == Expected::Comma && byte == ',')
        m_expected = Expected::Element;
    else if (m_expected >= Expected::FirstElement && m_expected <= Expected::Comma && byte == ']')
        m_expected = Expected::Nothing;
    else
        return isJsonSpace(byte);
    return true;
}

std::size_t ChunkCutter::cutValues(std::string_view text, bool isLast, Chunk& chunk) {
    std::size_t at = 0;
    while (at < text.size()) {
        if (takePunctuation(text[at])) {
            m_line += text[at++] == '\n' ? 1 : 0;
            continue;
        }
        if (m_expected >= Expected::Comma) {
            fail(m_expected == Expected::Comma
                     ? "not valid JSON: a comma is missing between two records."
                     : "not valid JSON: there is more text after the array. Remove it.");
            return at;
        }
        const std::size_t end = endOfValue(text, at);
        if (end == npos)
            break;
        const bool inArray = m_expected >= Expected::FirstElement;
        chunk.pieces.push_back({at, end - at, {m_line, inArray ? ++m_elements : 0}});
        m_expected = inArray ? Expected::Comma : Expected::Record;
        m_line += occurrences(text.substr(at, end - at), '\n');
        at = end;
    }
    if (isLast &&
        (at < text.size() || (m_expected >= Expected::FirstElement && m_expected != Expected::Nothing)))
        fail("the JSON stops before its end. Was it cut short, or is a quote or bracket missing?");
    return at;
}

std::size_t ChunkCutter::cut(std::string_view text, bool isLast, Chunk& chunk) {
    if (m_ownCut)
        return m_ownCut(text, isLast, chunk, m_line);
    if (m_format == RecordFormat::JsonLines)
        return cutLines(text, isLast, chunk);
    if (m_format == RecordFormat::Json)
        return cutValues(text, isLast, chunk);
    const std::string_view rows = isLast ? text : text.substr(0, lengthOfWholeRows(text, m_separator));
    const std::size_t lineFeeds = occurrences(rows, '\n');
    m_line += lineFeeds == 0 ? occurrences(rows, '\r') : lineFeeds;
    return rows.size();
}

bool ChunkCutter::next(Chunk& chunk) {
    chunk.bytes.truncate(0);
    chunk.bytes += m_rest;
    chunk.pieces.clear();
    chunk.size = 0;
    chunk.offset = m_offset;
    chunk.firstLine = m_line;
    for (bool more = true; more && chunk.size == 0 && m_fault.empty();) {
        // A long record is searched again only when its text has doubled.
        const std::size_t wanted = chunk.bytes.size() > chunkBytes ? chunk.bytes.size() * 2 : 0;
        do
            more = m_input.read(chunk.bytes, chunkBytes);
        while (more && chunk.bytes.size() < std::min(wanted, longestRecord));
        chunk.size = cut(chunk.bytes.view(), !more, chunk);
        if (chunk.size == 0 && chunk.bytes.size() > longestRecord)
            fail("this record is longer than the limit of 8 MB. Is a closing quote or a line break missing?");
    }
    if (chunk.size == 0 && !m_fault.empty())
        throw Error(m_fault);
    m_rest = chunk.bytes.view(chunk.size);
    m_offset += chunk.size;
    chunk.bytes.extend(Chunk::padding);
    return chunk.size != 0;
}

} // namespace keyloom
