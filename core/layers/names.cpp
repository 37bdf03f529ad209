#include "core/layers/names.h"

#include "core/support/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace keyloom::layers {
namespace {

/// Python compares identifiers in this normal form.
std::vector<std::string> wordsIn(std::string_view text) {
    static const QRegularExpression word(
        R"(\p{Lu}[\p{Lu}0-9]+(?![\p{Ll}])|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{Mn}\p{Mc}0-9]+|\p{Lu})");
    std::vector<std::string> words;
    const QString normal =
        QString::fromUtf8(text).remove(u'\u2E2F').normalized(QString::NormalizationForm_KC);
    for (const QRegularExpressionMatch& match : word.globalMatch(normal))
        words.push_back(match.captured().toStdString());
    return words;
}

QChar firstOf(const std::vector<std::string>& words) {
    return words.empty() ? QChar() : QString::fromStdString(words[0]).front();
}

std::string withCapital(const std::string& word) {
    const std::string first = charactersOf(word)[0];
    return toUpper(first) + word.substr(first.size());
}

/// A name in a script without case would otherwise be the same as a type's.
std::vector<std::string> lowerWords(std::string_view text) {
    std::vector<std::string> words = wordsIn(text);
    std::ranges::transform(words, words.begin(), toLower);
    if (!firstOf(words).isLower() || toUpper(words[0]) == words[0])
        words.insert(words.begin(), "the");
    return words;
}

std::string folded(std::string name) {
    std::erase(name, '_');
    return toLower(toUpper(name));
}

} // namespace

std::string pascalCase(std::string_view text) {
    const std::vector<std::string> words = wordsIn(text);
    std::string name = firstOf(words).isLetter() ? "" : "The";
    for (const std::string& word : words)
        name += withCapital(word);
    return name;
}

std::string camelCase(std::string_view text) {
    std::string name;
    for (const std::string& word : lowerWords(text))
        name += name.empty() ? word : withCapital(word);
    return name;
}

std::string snakeCase(std::string_view text) {
    return join(lowerWords(text), "_");
}

std::string upperSnakeCase(std::string_view text) {
    return toUpper(join(wordsIn(pascalCase(text)), "_"));
}

bool isPlainName(std::string_view text) {
    const auto isLetter = [](char c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    return !text.empty() && isLetter(text[0]) &&
           std::ranges::all_of(text, [&](char c) { return isLetter(c) || (c >= '0' && c <= '9'); });
}

bool NameBook::isFree(const std::string& name) const {
    return !m_taken.contains(folded(name)) && !(m_reserved && m_reserved->contains(name));
}

std::string NameBook::claim(const std::string& wanted, const std::string& suffix) {
    std::string name = isFree(wanted) ? wanted : wanted + suffix;
    for (int number = 2; !isFree(name); ++number)
        name = wanted + suffix + std::to_string(number);
    m_taken.insert(folded(name));
    return name;
}

} // namespace keyloom::layers
