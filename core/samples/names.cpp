#include "core/samples/names.h"

#include <QRegularExpression>

#include <unordered_map>

namespace keyloom::samples {

namespace {

constexpr std::size_t mostRemembered = 10'000;

std::vector<std::string> wordsOfName(std::string_view name) {
    static const QRegularExpression gap(
        QStringLiteral(R"([^\pL\pN]+|(?<=[\p{Ll}\pN])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}))"));
    std::vector<std::string> words;
    for (const QString& word : QString::fromUtf8(QByteArrayView(name)).split(gap, Qt::SkipEmptyParts))
        words.push_back(word.toLower().toStdString());
    return words;
}

bool isAmong(std::string_view word, std::string_view choices) {
    for (std::size_t at = choices.find(word); at != std::string_view::npos; at = choices.find(word, at + 1))
        if ((at == 0 || choices[at - 1] == ' ') &&
            (at + word.size() == choices.size() || choices[at + word.size()] == ' '))
            return true;
    return false;
}

} // namespace

NameWords::NameWords(std::string_view name) {
    // Each check and each bill asks about the same few names many times, and splitting one is slow.
    thread_local std::unordered_map<std::string, std::vector<std::string>> known;
    if (known.size() > mostRemembered)
        known.clear();
    const auto [found, isNew] = known.try_emplace(std::string(name));
    if (isNew)
        found->second = wordsOfName(name);
    m_words = found->second;
}

bool NameWords::has(std::string_view choices) const {
    return std::ranges::any_of(m_words, [&](std::string_view word) { return isAmong(word, choices); });
}

bool NameWords::endsIn(std::string_view choices) const {
    return !m_words.empty() && isAmong(m_words.back(), choices);
}

bool NameWords::startsWith(const NameWords& other) const {
    return std::ranges::mismatch(m_words, other.m_words).in2 == other.m_words.end();
}

bool NameWords::endsWith(const NameWords& other) const {
    return m_words.size() >= other.m_words.size() &&
           std::equal(other.m_words.rbegin(), other.m_words.rend(), m_words.rbegin());
}

std::vector<std::string_view> wordsIn(std::string_view text, char separator) {
    std::vector<std::string_view> words;
    for (std::size_t start = 0; start < text.size(); start += words.back().size() + 1)
        words.push_back(text.substr(start, text.find(separator, start) - start));
    return words;
}

} // namespace keyloom::samples
