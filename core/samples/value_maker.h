#pragma once

#include "core/samples/scale.h"
#include "core/samples/text_maker.h"

namespace keyloom::samples {

/// Values that suit one attribute's type, domain, name and place in keys. Each is written to the empty
/// buffer `out`, or is one of the model's own.
class ValueMaker {
public:
    ValueMaker(const ChartEntry& entry, const Attribute& attribute, const AttributeUse& use,
               const std::string& delimiter, std::uint64_t seed);

    /// How many different values `nth` has.
    double capacity() const;
    /// Whether no two ordinals give one value, however many are drawn.
    bool neverRepeats() const;
    const std::optional<Scale>& scale() const { return m_scale; }
    /// Attributes of one name have the same nth value, so that entities which share a name share values.
    ValueView nth(std::uint64_t ordinal, ByteBuffer& out) const;
    ValueView any(std::uint64_t draw, std::uint64_t moment, Dice& dice, ByteBuffer& out) const;

private:
    Type appendId(std::uint64_t ordinal, ByteBuffer& out) const;
    Type appendMembers(std::uint64_t ordinal, ByteBuffer& out) const;
    /// Without the delimiter, and within the limits. `ordinal` stands in for text that must stay distinct.
    void fitText(ByteBuffer& out, std::optional<std::uint64_t> ordinal) const;

    AttributeType m_type;
    std::uint64_t m_seed;
    TextMaker m_text;
    std::optional<Scale> m_scale;
    /// All of its values, where they are listed.
    std::vector<Value> m_choices;
    /// Its default, and what conditions look for.
    std::vector<Value> m_favourites;
    std::vector<std::string> m_forbidden;
    std::size_t m_longest;
    std::string m_textMin;
    std::string m_textMax;
    bool m_showsDelimiter = false;
};

} // namespace keyloom::samples
