#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace keyloom {

struct Filter {
    enum class Kind { Lower, Upper, Pad, Invert, Year, Month, Day, Hour, Shard };
    Kind kind = Kind::Lower;
    /// Digits for Pad and Invert; the number of shards for Shard.
    std::uint32_t argument = 0;
    bool operator==(const Filter&) const = default;
};

/// By Filter::Kind.
const std::vector<std::string>& filterNames();
bool takesArgument(Filter::Kind kind);

/// Literal text with {attribute|filter} holes.
class Template {
public:
    struct Part {
        bool isHole = false;
        /// The literal text, or the hole's attribute.
        std::string text;
        std::vector<Filter> filters;
        bool operator==(const Part&) const = default;
    };

    /// Throws SyntaxError.
    static Template parse(std::string_view source);
    static Template literal(std::string_view text);
    static Template hole(std::string_view attribute, std::vector<Filter> filters = {});

    /// Literals are never empty and never adjacent.
    const std::vector<Part>& parts() const { return m_parts; }
    bool empty() const { return m_parts.empty(); }
    /// One hole with no filter and nothing around it.
    bool isBareHole() const { return m_parts.size() == 1 && m_parts[0].isHole && m_parts[0].filters.empty(); }
    /// Each once, in order.
    std::vector<std::string> attributes() const;
    std::string text() const;

    Template& operator+=(const Part& part);
    Template& operator+=(const Template& more);
    bool operator==(const Template&) const = default;

private:
    std::vector<Part> m_parts;
};

/// The non-empty pieces with `delimiter` between them.
Template joinTemplates(const std::vector<Template>& pieces, std::string_view delimiter);

/// Where a hole lies in template source, in bytes.
struct HoleSpan {
    std::size_t begin = 0;
    /// Past the closing brace, or where an unclosed hole stops.
    std::size_t end = 0;
    std::size_t nameEnd = 0;
    bool closed = false;

    std::string_view name(std::string_view source) const;
};

/// Works on unfinished source too, for highlighting, completing and renaming.
std::vector<HoleSpan> findHoles(std::string_view source);

} // namespace keyloom
