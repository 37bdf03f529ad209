#pragma once

#include "core/formats/records/text_input.h"

#include <functional>

namespace keyloom {

/// Whole records' worth of text, which any thread can parse on its own.
struct Chunk {
    /// A JSON record's text.
    struct Piece {
        std::size_t start = 0;
        std::size_t size = 0;
        RowPlace place;
        /// The name of the list that holds it, where a file has several.
        std::string_view list;
    };
    /// `bytes` goes on this far past `size`, as simdjson reads ahead.
    static constexpr std::size_t padding = 64;

    ByteBuffer bytes;
    std::size_t size = 0;
    /// In the whole text.
    std::size_t offset = 0;
    std::size_t firstLine = 1;
    std::vector<Piece> pieces;

    std::string_view text() const { return bytes.view().substr(0, size); }
};

inline bool isJsonSpace(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}
std::size_t occurrences(std::string_view text, char byte);
/// The position after the JSON value at `start`, going by brackets and quotes alone; npos if it goes on.
std::size_t endOfValue(std::string_view text, std::size_t start);

/// Finds where records end, without parsing them.
class ChunkCutter {
public:
    /// Adds the whole records of `text` to the chunk, counts their lines, and returns how much it took.
    using Cut =
        std::function<std::size_t(std::string_view text, bool isLast, Chunk& chunk, std::size_t& line)>;

    ChunkCutter(TextInput& input, Cut cut) : m_input(input), m_ownCut(std::move(cut)) {}
    ChunkCutter(TextInput& input, RecordFormat format, char separator = 0)
        : m_input(input), m_format(format), m_separator(separator) {}

    /// False at the end. Throws an Error where the records can no longer be told apart.
    bool next(Chunk& chunk);

private:
    /// What may come next in a JSON file. `Record` is for objects that follow each other with no array.
    enum class Expected { Start, Record, FirstElement, Element, Comma, Nothing };

    /// Each returns how much of `text` it took.
    std::size_t cut(std::string_view text, bool isLast, Chunk& chunk);
    std::size_t cutLines(std::string_view text, bool isLast, Chunk& chunk);
    std::size_t cutValues(std::string_view text, bool isLast, Chunk& chunk);
    bool takePunctuation(char byte);
    void fail(const std::string& cause);

    TextInput& m_input;
    Cut m_ownCut;
    RecordFormat m_format = RecordFormat::Json;
    char m_separator = 0;
    std::string m_rest;
    /// Thrown once the records before it are out.
    std::string m_fault;
    std::size_t m_offset = 0;
    std::size_t m_line = 1;
    std::size_t m_elements = 0;
    Expected m_expected = Expected::Start;
};

} // namespace keyloom
