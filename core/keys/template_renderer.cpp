#include "core/keys/template_renderer.h"

#include "core/dynamo/json.h"
#include "core/dynamo/number.h"
#include "core/dynamo/semantics.h"
#include "core/keys/timestamps.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <fmt/core.h>

#include <array>

namespace keyloom {
namespace {

using Kind = Filter::Kind;

bool cutsTime(const Filter& filter) {
    return filter.kind >= Kind::Year && filter.kind <= Kind::Hour;
}

bool changesCase(const Filter& filter) {
    return filter.kind == Kind::Lower || filter.kind == Kind::Upper;
}

/// For an admitted timestamp: whether it is already YYYY-MM-DDTHH:MM:SS.mmmZ.
bool isCanonicalTimestamp(std::string_view text) {
    return text.size() == 24 && text[10] == 'T' && text[19] == '.' && text[23] == 'Z';
}

/// For an admitted UUID, whose digits and dashes have the lower-case bit already.
std::string lowerUuid(std::string text) {
    for (char& byte : text)
        byte = static_cast<char>(byte | 0x20);
    return text;
}

/// Each of these replaces `text`, or returns a fault.
std::string timestampInKey(const Attribute& attribute, ValueView value, bool willBeCut, std::string& text) {
    const Instant instant = *instantOf(value, attribute.format);
    const bool hasMillis =
        attribute.format == TimeFormat::Millis || attribute.format == TimeFormat::EpochMillis;
    if (!willBeCut && (instant.nanos != 0 || (!hasMillis && instant.millis % 1000 != 0)))
        return fmt::format("is {}, finer than the {} that a key holds", excerpt(value),
                           hasMillis ? "milliseconds" : "seconds");
    text = formatTimestamp(instant.millis, willBeCut ? TimeFormat::Millis : attribute.format);
    return {};
}

std::string pad(const Filter& filter, std::string& text) {
    if (text.empty() || text.size() > filter.argument ||
        text.find_first_not_of("0123456789") != std::string::npos)
        return fmt::format("is {}, but {}:{} takes a whole number from 0 to {}", shortened(text),
                           filter.kind == Kind::Pad ? "pad" : "invert", filter.argument,
                           std::string(filter.argument, '9'));
    text.insert(0, filter.argument - text.size(), '0');
    if (filter.kind == Kind::Invert)
        for (char& digit : text)
            digit = static_cast<char>('9' - digit + '0');
    return {};
}

std::string cutTime(const Filter& filter, std::string& text) {
    constexpr std::array<std::size_t, 4> lengths{4, 7, 10, 13};
    const std::size_t length =
        lengths[static_cast<std::size_t>(filter.kind) - static_cast<std::size_t>(Kind::Year)];
    const std::string_view shape = std::string_view("0000-00-00T00").substr(0, length);
    const auto fits = [](char wanted, char found) {
        return wanted == '0' ? found >= '0' && found <= '9'
                             : found == wanted || (wanted == 'T' && found == ' ');
    };
    if (!std::ranges::equal(shape, std::string_view(text).substr(0, length), fits))
        return fmt::format("is {}, which has no {}", shortened(text),
                           filterNames()[static_cast<std::size_t>(filter.kind)]);
    text.resize(length);
    return {};
}

std::string apply(const Filter& filter, std::string& text) {
    if (cutsTime(filter))
        return cutTime(filter, text);
    if (filter.kind == Kind::Shard)
        text = std::to_string(shardOf(text, filter.argument));
    else if (changesCase(filter))
        text = filter.kind == Kind::Lower ? toLower(text) : toUpper(text);
    else
        return pad(filter, text);
    return {};
}

std::string filtered(const Attribute& attribute, const std::vector<Filter>& filters, ValueView value,
                     std::string& text) {
    std::string fault;
    if (isContainer(value.type()))
        fault = fmt::format("is {}, which can't go into a template", typeInWords(value.type()));
    else if (attribute.type == AttributeType::Timestamp)
        fault = timestampInKey(attribute, value, !filters.empty() && cutsTime(filters[0]), text);
    else
        text = attribute.type == AttributeType::Uuid ? lowerUuid(value.text()) : toDisplayText(value);
    for (const Filter& filter : filters)
        if (fault.empty())
            fault = apply(filter, text);
    return fault;
}

} // namespace

std::uint32_t shardOf(std::string_view text, std::uint32_t shards) {
    std::uint32_t hash = 2166136261U;
    for (const char byte : text)
        hash = (hash ^ static_cast<unsigned char>(byte)) * 16777619U;
    return hash % shards;
}

bool refusesDelimiter(const Template& text, const Template::Part& hole, const Attribute& attribute) {
    const bool isText = attribute.type == AttributeType::String || attribute.type == AttributeType::Any;
    return isText && !attribute.freeText && text.parts().size() > 1 &&
           std::ranges::all_of(hole.filters, changesCase);
}

std::string delimiterFault(ValueView value, std::string_view character) {
    return fmt::format(
        "is {}, which holds the delimiter \"{}\". Remove it, or mark the attribute as free text",
        excerpt(value), character);
}

TemplateRenderer::TemplateRenderer(const Template& text, const std::vector<Attribute>& attributes, Type type,
                                   std::string_view delimiter)
    : m_forbidden(charactersOf(delimiter)), m_type(type), m_bare(text.isBareHole()) {
    for (const Template::Part& part : text.parts()) {
        if (m_pieces.empty() || m_pieces.back().attribute)
            m_pieces.emplace_back();
        Piece& piece = m_pieces.back();
        if (!part.isHole) {
            piece.literal = part.text;
            continue;
        }
        piece.slot = positionOf(attributes, part.text).value();
        piece.attribute = &attributes[piece.slot];
        piece.filters = part.filters;
        piece.guarded = refusesDelimiter(text, part, *piece.attribute);
    }
}

const Attribute* TemplateRenderer::firstMissing(std::span<const ValueView> values) const {
    for (const Piece& piece : m_pieces)
        if (piece.attribute && values[piece.slot].type() <= Type::Null)
            return piece.attribute;
    return nullptr;
}

std::string TemplateRenderer::appendHole(const Piece& hole, ValueView value, ByteBuffer& out) const {
    const Attribute& attribute = *hole.attribute;
    bool asItIs = hole.filters.empty() && attribute.type != AttributeType::Uuid &&
                  (value.type() <= Type::String || (value.is(Type::Binary) && m_type == Type::Binary));
    if (attribute.type == AttributeType::Timestamp)
        asItIs = asItIs && attribute.format == TimeFormat::Millis && isCanonicalTimestamp(value.bytes());

    const std::size_t start = out.size();
    if (asItIs) [[likely]] {
        out += value.bytes();
    } else {
        std::string text;
        if (std::string fault = filtered(attribute, hole.filters, value, text); !fault.empty())
            return fault;
        out += text;
    }
    if (hole.guarded && value.is(Type::String))
        for (const std::string& character : m_forbidden)
            if ((asItIs ? value.bytes() : out.view(start)).find(character) != std::string_view::npos)
                return delimiterFault(value, character);
    return {};
}

std::optional<Refusal> TemplateRenderer::render(std::span<const ValueView> values, ByteBuffer& out) const {
    const std::size_t start = out.size();
    for (const Piece& piece : m_pieces) {
        out += piece.literal;
        if (!piece.attribute)
            break;
        if (const std::string fault = appendHole(piece, values[piece.slot], out); !fault.empty()) [[unlikely]]
            return Refusal{.attribute = piece.attribute->name,
                           .message = fmt::format("{} {}.", piece.attribute->name, fault)};
    }
    if (m_type != Type::Number || isPlainInteger(out.view(start)))
        return std::nullopt;
    std::string_view fault;
    const Value number = storedForm({Type::Number, out.view(start)}, fault);
    if (!number)
        return Refusal{
            .attribute = m_pieces.empty() || !m_pieces[0].attribute ? "" : m_pieces[0].attribute->name,
            .message = fmt::format("\"{}\" {}, but a number is needed.", shortened(out.view(start)), fault)};
    out.truncate(start);
    out += number.bytes();
    return std::nullopt;
}

} // namespace keyloom
