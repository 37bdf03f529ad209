#include "core/model/template.h"

#include "core/dynamo/condition_syntax.h"
#include "core/dynamo/limits.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <charconv>

namespace keyloom {
namespace {

constexpr std::uint32_t mostShards = 10'000;

Filter parseFilter(std::string_view source, std::size_t position) {
    const std::size_t colon = std::min(source.find(':'), source.size());
    const std::string_view name = trimmed(source.substr(0, colon));
    const auto found = std::ranges::find(filterNames(), name);
    if (found == filterNames().end()) {
        const std::string hint = didYouMean(name, filterNames());
        throw SyntaxError(fmt::format("There is no filter \"{}\".{}", name,
                                      hint.empty() ? " Use " + listInWords(filterNames(), "or") + '.' : hint),
                          position);
    }
    Filter filter{static_cast<Filter::Kind>(found - filterNames().begin())};
    if (!takesArgument(filter.kind)) {
        if (colon != source.size())
            throw SyntaxError(fmt::format("{} takes no number.", name), position);
        return filter;
    }
    const std::string_view digits = trimmed(source.substr(std::min(colon + 1, source.size())));
    const char* const end = digits.data() + digits.size();
    const std::size_t most = filter.kind == Filter::Kind::Shard ? mostShards : limits::numberDigits;
    if (std::from_chars(digits.data(), digits.data() + digits.size(), filter.argument).ptr != end ||
        filter.argument < 1 || filter.argument > most)
        throw SyntaxError(fmt::format("{0} needs a number from 1 to {1}, as in {0}:6.", name, most),
                          position);
    return filter;
}

Template::Part parseHole(std::string_view source, const HoleSpan& span) {
    if (!span.closed)
        throw SyntaxError("This { is never closed. Write {{ for a literal brace.", span.begin);
    Template::Part hole{true, std::string(span.name(source))};
    if (hole.text.empty())
        throw SyntaxError("Put an attribute's name between { and }.", span.begin);
    for (std::size_t bar = span.nameEnd; source[bar] == '|';) {
        const std::size_t next = source.find_first_of("|}", bar + 1);
        hole.filters.push_back(parseFilter(source.substr(bar + 1, next - bar - 1), bar + 1));
        bar = next;
    }
    return hole;
}

Template::Part parseLiteral(std::string_view source, std::size_t begin, std::size_t end) {
    Template::Part literal;
    for (std::size_t i = begin; i < end; ++i) {
        const char character = source[i];
        literal.text += character;
        if (character != '{' && character != '}')
            continue;
        ++i;
        if (i == end || source[i] != character)
            throw SyntaxError("This } closes nothing. Write }} for a literal brace.", i - 1);
    }
    return literal;
}

} // namespace

const std::vector<std::string>& filterNames() {
    static const std::vector<std::string> names{"lower", "upper", "pad",  "invert", "year",
                                                "month", "day",   "hour", "shard"};
    return names;
}

bool takesArgument(Filter::Kind kind) {
    return kind == Filter::Kind::Pad || kind == Filter::Kind::Invert || kind == Filter::Kind::Shard;
}

Template Template::parse(std::string_view source) {
    Template result;
    std::size_t position = 0;
    for (const HoleSpan& span : findHoles(source)) {
        result += parseLiteral(source, position, span.begin);
        result += parseHole(source, span);
        position = span.end;
    }
    return result += parseLiteral(source, position, source.size());
}

Template Template::literal(std::string_view text) {
    return Template() += Part{false, std::string(text)};
}

Template Template::hole(std::string_view attribute, std::vector<Filter> filters) {
    return Template() += Part{true, std::string(attribute), std::move(filters)};
}

std::vector<std::string> Template::attributes() const {
    std::vector<std::string> names;
    for (const Part& part : m_parts)
        if (part.isHole)
            addOnce(names, part.text);
    return names;
}

std::string Template::text() const {
    std::string source;
    for (const Part& part : m_parts) {
        if (!part.isHole) {
            for (const char character : part.text)
                source.append(character == '{' || character == '}' ? 2 : 1, character);
            continue;
        }
        source += '{' + part.text;
        for (const Filter& filter : part.filters) {
            source += '|' + filterNames()[static_cast<std::size_t>(filter.kind)];
            if (takesArgument(filter.kind))
                source += ':' + std::to_string(filter.argument);
        }
        source += '}';
    }
    return source;
}

Template& Template::operator+=(const Part& part) {
    if (!part.isHole && !m_parts.empty() && !m_parts.back().isHole)
        m_parts.back().text += part.text;
    else if (!part.text.empty())
        m_parts.push_back(part);
    return *this;
}

Template& Template::operator+=(const Template& more) {
    for (const Part& part : more.m_parts)
        *this += part;
    return *this;
}

Template joinTemplates(const std::vector<Template>& pieces, std::string_view delimiter) {
    Template joined;
    for (const Template& piece : pieces) {
        if (!joined.empty() && !piece.empty())
            joined += Template::literal(delimiter);
        joined += piece;
    }
    return joined;
}

std::string_view HoleSpan::name(std::string_view source) const {
    return trimmed(source.substr(begin + 1, nameEnd - begin - 1));
}

std::vector<HoleSpan> findHoles(std::string_view source) {
    std::vector<HoleSpan> spans;
    for (std::size_t open = source.find('{'); open != std::string_view::npos; open = source.find('{', open)) {
        if (source.substr(open).starts_with("{{")) {
            open += 2;
            continue;
        }
        const std::size_t stop = std::min(source.find_first_of("{}", open + 1), source.size());
        const bool closed = source.substr(stop).starts_with('}');
        spans.push_back({open, closed ? stop + 1 : stop, std::min(source.find('|', open), stop), closed});
        open = spans.back().end;
    }
    return spans;
}

} // namespace keyloom
