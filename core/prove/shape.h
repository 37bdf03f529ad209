#pragma once

#include "core/prove/relations.h"

#include <array>

namespace keyloom::prove {

class ByteSet {
public:
    ByteSet() = default;
    static ByteSet of(std::string_view bytes);
    static ByteSet range(unsigned char first, unsigned char last);

    bool has(char byte) const;
    bool empty() const { return *this == ByteSet(); }
    /// 256 and -1 for the empty set.
    int lowest() const;
    int highest() const;

    ByteSet operator|(const ByteSet& other) const;
    ByteSet operator&(const ByteSet& other) const;
    ByteSet without(const ByteSet& other) const;
    bool operator==(const ByteSet&) const = default;

private:
    std::array<std::uint64_t, 4> m_words{};
};

/// The texts that can fill a hole. It may allow more than can really occur, and never less.
struct Shape {
    static constexpr std::size_t unbounded = 1U << 30U;
    static constexpr char varies = '_';

    /// What a place that varies may hold, and what the first may.
    ByteSet alphabet;
    ByteSet first;
    /// For text of a fixed pattern: each place's byte, or `varies`.
    std::string layout;
    std::size_t shortest = 0;
    std::size_t longest = unbounded;
    /// Every text, where they are few.
    std::vector<std::string> texts;
    /// Characters that it never holds.
    std::vector<std::string> forbidden;

    static Shape anyText();
    static Shape run(const ByteSet& alphabet, std::size_t shortest, std::size_t longest);
    static Shape laidOut(std::string layout, const ByteSet& alphabet);
    static Shape oneOf(std::vector<std::string> texts);

    void forbid(std::string_view characters);
    bool holdsForbidden(std::string_view text) const;
};

/// A text of some shape, or what is left of one when its start has been matched.
class Stretch {
public:
    Stretch() = default;
    explicit Stretch(const Shape& shape);

    bool mayBeEmpty() const { return m_shortest == 0; }
    /// What is left, and is not empty, after a start of that text or of such a text.
    Stretch after(std::string_view start) const { return skipping(start.size(), start.size()); }
    Stretch after(const Stretch& start) const { return skipping(start.m_shortest, start.m_longest); }

    Relations relationsTo(const Stretch& other) const;

    struct Fit {
        /// Of `before`, `after` and `extends`, those that are possible.
        Relations relations = 0;
        /// The lengths of the literal's starts, up to its whole, that this can equal.
        std::vector<std::size_t> lengths;
    };
    Fit fitTo(std::string_view literal) const;

private:
    Stretch skipping(std::size_t least, std::size_t most) const;
    bool isListed() const { return m_skippedMost == 0 && !m_shape->texts.empty(); }
    ByteSet bytesAt(std::size_t place) const;

    const Shape* m_shape = nullptr;
    std::size_t m_skippedLeast = 0;
    std::size_t m_skippedMost = 0;
    std::size_t m_shortest = 0;
    std::size_t m_longest = 0;
};

} // namespace keyloom::prove
