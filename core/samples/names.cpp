#include "core/samples/names.h"

#include "core/support/lists.h"

#include <QRegularExpression>

namespace keyloom::samples {

NameWords::NameWords(std::string_view name) {
    static const QRegularExpression gap(
        QStringLiteral(R"([^\pL\pN]+|(?<=[\p{Ll}\pN])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}))"));
    for (const QString& word : QString::fromUtf8(QByteArrayView(name)).split(gap, Qt::SkipEmptyParts))
        m_words.push_back(word.toLower().toStdString());
}

bool NameWords::has(std::string_view choices) const {
    return std::ranges::any_of(wordsIn(choices),
                               [&](std::string_view word) { return contains(m_words, word); });
}

bool NameWords::endsIn(std::string_view choices) const {
    return !m_words.empty() && contains(wordsIn(choices), m_words.back());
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
