#include "core/prove/shape.h"

#include "core/support/lists.h"
#include "core/support/text.h"

#include <bit>

namespace keyloom::prove {
namespace {

constexpr std::size_t wordBits = 64;
/// Comparing two lists pair by pair is exact, but is not worth more than this.
constexpr std::size_t mostPairs = 4096;

Relations divergences(const ByteSet& left, const ByteSet& right) {
    return static_cast<Relations>((left.lowest() < right.highest() ? relation::before : 0) |
                                  (left.highest() > right.lowest() ? relation::after : 0));
}

bool splitsCharacter(std::string_view text, std::size_t length) {
    return length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U;
}

} // namespace

ByteSet ByteSet::of(std::string_view bytes) {
    ByteSet set;
    for (const char each : bytes) {
        const auto byte = static_cast<unsigned char>(each);
        set.m_words[byte / wordBits] |= std::uint64_t{1} << (byte % wordBits);
    }
    return set;
}

ByteSet ByteSet::range(unsigned char first, unsigned char last) {
    ByteSet set;
    for (std::size_t byte = first; byte <= last; ++byte)
        set.m_words[byte / wordBits] |= std::uint64_t{1} << (byte % wordBits);
    return set;
}

bool ByteSet::has(char byte) const {
    const auto number = static_cast<unsigned char>(byte);
    return (m_words[number / wordBits] >> (number % wordBits) & 1U) != 0;
}

int ByteSet::lowest() const {
    for (std::size_t word = 0; word < m_words.size(); ++word)
        if (m_words[word] != 0)
            return static_cast<int>(word * wordBits) + std::countr_zero(m_words[word]);
    return 256;
}

int ByteSet::highest() const {
    for (std::size_t word = m_words.size(); word > 0; --word)
        if (m_words[word - 1] != 0)
            return static_cast<int>(word * wordBits) - 1 - std::countl_zero(m_words[word - 1]);
    return -1;
}

ByteSet ByteSet::operator|(const ByteSet& other) const {
    ByteSet set;
    std::ranges::transform(m_words, other.m_words, set.m_words.begin(), std::bit_or());
    return set;
}

ByteSet ByteSet::operator&(const ByteSet& other) const {
    return without(without(other));
}

ByteSet ByteSet::without(const ByteSet& other) const {
    ByteSet set;
    for (std::size_t word = 0; word < m_words.size(); ++word)
        set.m_words[word] = m_words[word] & ~other.m_words[word];
    return set;
}

Shape Shape::anyText() {
    static const ByteSet utf8 = ByteSet::range(0, 0xF4);
    return run(utf8, 0, unbounded);
}

Shape Shape::run(const ByteSet& alphabet, std::size_t shortest, std::size_t longest) {
    return {.alphabet = alphabet, .first = alphabet, .shortest = shortest, .longest = longest};
}

Shape Shape::laidOut(std::string layout, const ByteSet& alphabet) {
    Shape shape = run(alphabet, layout.size(), layout.size());
    shape.layout = std::move(layout);
    return shape;
}

Shape Shape::oneOf(std::vector<std::string> texts) {
    Shape shape = run({}, unbounded, 0);
    for (const std::string_view text : texts) {
        shape.alphabet = shape.alphabet | ByteSet::of(text);
        shape.first = shape.first | ByteSet::of(text.substr(0, 1));
        shape.shortest = std::min(shape.shortest, text.size());
        shape.longest = std::max(shape.longest, text.size());
    }
    shape.texts = std::move(texts);
    return shape;
}

void Shape::forbid(std::string_view characters) {
    forbidden = charactersOf(characters);
    // The bytes of a longer character occur in other characters too, so they stay.
    for (const std::string& character : forbidden)
        if (character.size() == 1) {
            alphabet = alphabet.without(ByteSet::of(character));
            first = first.without(ByteSet::of(character));
        }
    std::erase_if(texts, [&](const std::string& text) { return holdsForbidden(text); });
}

bool Shape::holdsForbidden(std::string_view text) const {
    return std::ranges::any_of(
        forbidden, [&](const std::string& character) { return text.find(character) != std::string::npos; });
}

Stretch::Stretch(const Shape& shape)
    : m_shape(&shape), m_shortest(shape.shortest), m_longest(shape.longest) {}

Stretch Stretch::skipping(std::size_t least, std::size_t most) const {
    Stretch rest = *this;
    rest.m_skippedLeast += least;
    rest.m_skippedMost += most;
    rest.m_shortest = m_shortest > most ? m_shortest - most : 1;
    rest.m_longest = m_longest - least;
    return rest;
}

ByteSet Stretch::bytesAt(std::size_t place) const {
    const std::string_view layout = m_shape->layout;
    if (m_skippedLeast != m_skippedMost)
        return m_shape->alphabet | ByteSet::of(layout).without(ByteSet::of({&Shape::varies, 1}));
    place += m_skippedLeast;
    if (place < layout.size() && layout[place] != Shape::varies)
        return ByteSet::of(layout.substr(place, 1));
    return place == 0 ? m_shape->first : m_shape->alphabet;
}

Relations Stretch::relationsTo(const Stretch& other) const {
    Relations found = 0;
    if (isListed() && other.isListed() && m_shape->texts.size() * other.m_shape->texts.size() <= mostPairs) {
        for (const std::string_view left : m_shape->texts)
            for (const std::string_view right : other.m_shape->texts)
                found |= relationOf(left, right);
        return found;
    }
    if (m_shortest == m_longest && other.m_shortest == m_longest && other.m_longest == m_longest &&
        m_shape->layout == other.m_shape->layout && m_shape->first == other.m_shape->first)
        return relation::diverges | relation::same;

    // Past both layouts and both least lengths, every place is like the one before.
    const std::size_t last =
        std::max({m_shortest, other.m_shortest, m_shape->layout.size(), other.m_shape->layout.size()}) + 1;
    for (std::size_t place = 0; place <= last; ++place) {
        const bool leftEnds = place >= m_shortest;
        const bool rightEnds = place >= other.m_shortest;
        const ByteSet left = place < m_longest ? bytesAt(place) : ByteSet();
        const ByteSet right = place < other.m_longest ? other.bytesAt(place) : ByteSet();
        found |= divergences(left, right);
        found |= leftEnds && rightEnds ? relation::same : 0;
        found |= leftEnds && !right.empty() ? relation::prefix : 0;
        found |= rightEnds && !left.empty() ? relation::extends : 0;
        if ((left & right).empty())
            break;
    }
    return found;
}

Stretch::Fit Stretch::fitTo(std::string_view literal) const {
    Fit fit;
    if (isListed()) {
        for (const std::string_view text : m_shape->texts) {
            if (literal.starts_with(text))
                addOnce(fit.lengths, text.size());
            else
                fit.relations |= relationOf(text, literal);
        }
        return fit;
    }
    for (std::size_t place = 0; !m_shape->holdsForbidden(literal.substr(0, place)); ++place) {
        // Both are UTF-8, so neither ends inside a character.
        if (place >= m_shortest && !splitsCharacter(literal, place))
            fit.lengths.push_back(place);
        if (place == m_longest)
            break;
        if (place == literal.size()) {
            fit.relations |= relation::extends;
            break;
        }
        const ByteSet bytes = bytesAt(place);
        fit.relations |= divergences(bytes, ByteSet::of(literal.substr(place, 1)));
        if (!bytes.has(literal[place]))
            break;
    }
    return fit;
}

} // namespace keyloom::prove
