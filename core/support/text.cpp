#include "core/support/text.h"

#include "core/support/lists.h"

#include <QString>

#include <numeric>

namespace keyloom {
namespace {

bool startsCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) != 0x80;
}

template <class Mapping>
std::string mapCharacters(std::string_view text, Mapping mapping) {
    std::string result(text);
    if (std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; })) {
        for (char& byte : result)
            byte = static_cast<char>(mapping(static_cast<char32_t>(byte)));
        return result;
    }
    std::u32string characters = QString::fromStdString(result).toStdU32String();
    for (char32_t& character : characters)
        character = mapping(character);
    return QString::fromStdU32String(characters).toStdString();
}

std::size_t editDistance(std::string_view left, std::string_view right) {
    std::vector<std::size_t> row(right.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : left) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == right[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

// Qt leaves a character alone when its full mapping is longer than one character. Of those, only İ
// and the Greek letters with iota subscript have a simple mapping.
std::string toLower(std::string_view text) {
    return mapCharacters(text, [](char32_t c) { return c == U'İ' ? U'i' : QChar::toLower(c); });
}

std::string toUpper(std::string_view text) {
    return mapCharacters(text, [](char32_t c) {
        return c >= 0x1F80 && c <= 0x1FF3 ? QChar::toTitleCase(c) : QChar::toUpper(c);
    });
}

std::size_t characterCount(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, startsCharacter));
}

std::vector<std::string> charactersOf(std::string_view text) {
    std::vector<std::string> characters;
    for (const char byte : text) {
        if (startsCharacter(byte) || characters.empty())
            characters.emplace_back();
        characters.back() += byte;
    }
    return characters;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos)
        return {};
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string shortened(std::string_view text, std::size_t characters) {
    for (std::size_t i = 0; i < text.size(); ++i)
        if (startsCharacter(text[i]) && characters-- == 0)
            return std::string(text.substr(0, i)) + "…";
    return std::string(text);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
    std::string text;
    for (const std::string& part : parts) {
        if (&part != &parts.front())
            text += separator;
        text += part;
    }
    return text;
}

std::string listInWords(const std::vector<std::string>& parts, std::string_view conjunction) {
    if (parts.size() < 2)
        return join(parts, "");
    return join({parts.begin(), parts.end() - 1}, ", ") + ' ' + std::string(conjunction) + ' ' + parts.back();
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural) {
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3)
        text.insert(end - 3, ",");
    text += ' ';
    if (count == 1)
        return text.append(singular);
    return plural.empty() ? text.append(singular) + 's' : text.append(plural);
}

std::string capitalised(std::string_view text) {
    std::vector<std::string> characters = charactersOf(text);
    if (!characters.empty())
        characters[0] = toUpper(characters[0]);
    return join(characters, "");
}

std::string nearestName(std::string_view name, const std::vector<std::string>& known) {
    const std::string lowered = toLower(shortened(name));
    std::string nearest;
    std::size_t best = std::max<std::size_t>(2, lowered.size() / 3) + 1;
    for (const std::string& candidate : known) {
        const std::size_t distance = editDistance(lowered, toLower(shortened(candidate)));
        if (distance < best && distance < lowered.size()) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string didYouMean(std::string_view name, const std::vector<std::string>& known) {
    const std::string nearest = nearestName(name, known);
    return nearest.empty() ? "" : " Did you mean \"" + nearest + "\"?";
}

std::string unusedName(std::string_view wanted, const std::vector<std::string>& taken) {
    std::string name(wanted);
    for (int suffix = 2; contains(taken, name); ++suffix)
        name = std::string(wanted) + std::to_string(suffix);
    return name;
}

std::string toBase64(std::string_view bytes) {
    return QByteArrayView(bytes).toByteArray().toBase64().toStdString();
}

std::optional<std::string> fromBase64(std::string_view text) {
    // Qt drops a last character that is too few bits for a byte.
    if (text.size() % 4 == 1)
        return std::nullopt;
    const auto result = QByteArray::fromBase64Encoding(QByteArrayView(text).toByteArray(),
                                                       QByteArray::AbortOnBase64DecodingErrors);
    return result ? std::optional(result.decoded.toStdString()) : std::nullopt;
}

} // namespace keyloom
