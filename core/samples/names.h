#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace keyloom::samples {

/// A name as its words in lower case: "customerID" and "customer_id" are both customer, id.
class NameWords {
public:
    explicit NameWords(std::string_view name);

    const std::vector<std::string>& words() const { return m_words; }
    /// `choices` has spaces between its words.
    bool has(std::string_view choices) const;
    bool endsIn(std::string_view choices) const;
    bool startsWith(const NameWords& other) const;
    bool endsWith(const NameWords& other) const;
    bool isId() const { return endsIn("id key code number no ref sku slug uuid"); }

private:
    std::vector<std::string> m_words;
};

std::vector<std::string_view> wordsIn(std::string_view text, char separator = ' ');

} // namespace keyloom::samples
