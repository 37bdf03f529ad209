#pragma once

#include <string>
#include <string_view>
#include <vector>

// How the text of a key divides.
namespace keyloom::infer {

constexpr std::size_t mostSegments = 24;

/// The length of the UUID, date, time or URL that `text` starts with, or 0. Punctuation in one divides
/// nothing.
std::size_t atomLength(std::string_view text);
/// The delimiter that these keys use; "#" if they have none.
std::string delimiterOf(const std::vector<std::string_view>& keys);
/// At least one, and each a view of `key`. Past the most that a design has, the rest is one segment.
std::vector<std::string_view> segmentsOf(std::string_view key, std::string_view delimiter);
/// A prefix that no delimiter follows: "U" of U17, "order_" of order_a1b2. Empty if there is none.
std::string_view stemOf(std::string_view segment);
/// Whether a value may end and another begin before `text[position]`.
bool isWordBoundary(std::string_view text, std::size_t position);

/// The segment, if it is a word that can introduce a value; or else empty.
std::string_view asLabel(std::string_view segment);

} // namespace keyloom::infer
