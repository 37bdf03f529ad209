#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace keyloom::infer {

/// What a table's keys, taken together, say about the words in them. The keys must outlive it.
class Lexicon {
public:
    Lexicon() = default;
    Lexicon(const std::vector<std::string_view>& keys, std::string_view delimiter);

    /// Whether several keys start with it, and go on.
    bool isLabel(std::string_view word) const { return m_labels.contains(word); }
    /// Whether a segment looks like fixed text and not like a value. `label` is the fixed word before it, if
    /// any.
    bool looksConstant(std::string_view label, std::string_view segment,
                       std::optional<std::string_view> next) const;

private:
    std::set<std::string_view> m_labels;
    /// Words that take turns after one label.
    std::set<std::string_view> m_values;
};

} // namespace keyloom::infer
