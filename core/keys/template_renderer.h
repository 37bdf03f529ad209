#pragma once

#include "core/model/model.h"
#include "core/model/template.h"

namespace keyloom {

/// Why a record or a parameter is refused.
struct Refusal {
    enum class Kind { Missing, Invalid, KeyTooLong, ItemTooLarge };
    Kind kind = Kind::Invalid;
    /// The attribute at fault, if one is.
    std::string attribute;
    /// A sentence.
    std::string message;

    bool isOversized() const { return kind == Kind::KeyTooLong || kind == Kind::ItemTooLarge; }
};

std::uint32_t shardOf(std::string_view text, std::uint32_t shards);

/// Whether a value for this hole of a key template may hold no character of the delimiter.
bool refusesDelimiter(const Template& text, const Template::Part& hole, const Attribute& attribute);
/// Says so, in words that follow the attribute's name.
std::string delimiterFault(ValueView value, std::string_view character);

/// A template bound to a list of attributes, ready to be filled many times.
class TemplateRenderer {
public:
    /// `attributes` must have every hole's name, and outlive this. `type` is that of the result. Strings
    /// that share a key with anything else may not hold a character of `delimiter`, unless free text.
    TemplateRenderer(const Template& text, const std::vector<Attribute>& attributes, Type type = Type::String,
                     std::string_view delimiter = {});

    /// The first attribute that it needs and `values` (by attribute) lacks, or null.
    const Attribute* firstMissing(std::span<const ValueView> values) const;
    /// If the template is one bare hole: that attribute's position.
    std::optional<std::size_t> bareSlot() const {
        return m_bare ? std::optional(m_pieces[0].slot) : std::nullopt;
    }
    /// Appends the result's bytes. The values must have been admitted, and none missing.
    std::optional<Refusal> render(std::span<const ValueView> values, ByteBuffer& out) const;

private:
    struct Piece {
        std::string literal;
        /// The hole after the literal; null in a last piece that has none.
        const Attribute* attribute = nullptr;
        std::size_t slot = 0;
        std::vector<Filter> filters;
        bool guarded = false;
    };

    std::string appendHole(const Piece& hole, ValueView value, ByteBuffer& out) const;

    std::vector<Piece> m_pieces;
    std::vector<std::string> m_forbidden;
    Type m_type;
    bool m_bare;
};

} // namespace keyloom
