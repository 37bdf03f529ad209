#pragma once

#include "core/formats/dumps/dump_shape.h"
#include "core/formats/records/chunk_cutter.h"

#include <set>

namespace keyloom {

/// Finds the items inside responses or batch requests, without parsing them. One response can be gigabytes
/// long, as the AWS CLI joins a Scan's pages.
class PageCutter {
public:
    /// What stood around the items.
    struct Notes {
        /// The last LastEvaluatedKey.
        Value lastKey;
        std::string table;
        /// Whether the last page says that more follow.
        bool continues = false;
        std::set<std::string> unknownFields;
    };

    explicit PageCutter(DumpShape shape) : m_shape(shape) {}

    /// As ChunkCutter::Cut. Throws an Error with the line.
    std::size_t cut(std::string_view text, bool isLast, Chunk& chunk, std::size_t& line);
    const Notes& notes() const { return m_notes; }

private:
    enum class Level { Pages, Page, Items };
    enum class Expected { First, Next, Comma };

    /// Each returns the position after what it took, or npos if the text ends too soon.
    std::size_t take(std::string_view text, std::size_t at, Chunk& chunk, std::size_t line);
    std::size_t takeField(std::string_view text, std::size_t at);
    void enter(Level level);
    void note(const std::string& name, ValueView value);

    DumpShape m_shape;
    std::vector<Level> m_levels;
    Expected m_expected = Expected::First;
    /// The pieces' names point into this.
    std::set<std::string> m_tables;
    std::string_view m_table;
    std::size_t m_items = 0;
    Notes m_notes;
};

} // namespace keyloom
