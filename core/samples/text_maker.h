#pragma once

#include "core/samples/dice.h"
#include "core/samples/names.h"

namespace keyloom::samples {

/// Numbers 0, 1, 2, … as 9, 10, 1, 2, …, 8, 11, so that even three ids sort differently as text and as
/// numbers, and one is a prefix of another.
std::uint64_t awkwardNumber(std::uint64_t ordinal);

/// Text that suits an attribute's name.
class TextMaker {
public:
    TextMaker(const std::string& entity, const std::string& attribute, bool identifies);

    /// Each ordinal gives another text, even with case ignored.
    void appendNth(std::uint64_t ordinal, ByteBuffer& out) const;
    void appendAny(std::uint64_t draw, Dice& dice, ByteBuffer& out) const;

private:
    enum class Kind { Id, Email, Url, Person, Phone, Street, Sentence, Listed };

    Kind m_kind = Kind::Id;
    std::string m_stem;
    /// The first few are the awkward ones, so that small sets have them.
    std::vector<std::string_view> m_words;
};

} // namespace keyloom::samples
