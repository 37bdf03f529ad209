#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// All text in core is UTF-8.
namespace keyloom {

/// Unicode's simple case mappings: one character for one, in any locale.
std::string toLower(std::string_view text);
std::string toUpper(std::string_view text);

std::size_t characterCount(std::string_view text);
/// Each character of `text` as its own string.
std::vector<std::string> charactersOf(std::string_view text);
std::string_view trimmed(std::string_view text);
/// At most `characters` characters, ending in an ellipsis if cut.
std::string shortened(std::string_view text, std::size_t characters = 60);

std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// "a, b and c".
std::string listInWords(const std::vector<std::string>& parts, std::string_view conjunction = "and");
/// "1 item", "1,200 items".
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});
std::string capitalised(std::string_view text);

/// The known name that `name` is most likely a slip for, or empty.
std::string nearestName(std::string_view name, const std::vector<std::string>& known);
/// ` Did you mean "x"?`, or empty.
std::string didYouMean(std::string_view name, const std::vector<std::string>& known);
/// `wanted`, or else the first of wanted2, wanted3, … that is not taken.
std::string unusedName(std::string_view wanted, const std::vector<std::string>& taken);

std::string toBase64(std::string_view bytes);
std::optional<std::string> fromBase64(std::string_view text);

} // namespace keyloom
