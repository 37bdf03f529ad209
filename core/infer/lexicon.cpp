#include "core/infer/lexicon.h"

#include "core/infer/segments.h"
#include "core/infer/words.h"
#include "core/keys/ids.h"

#include <algorithm>
#include <map>

namespace keyloom::infer {

Lexicon::Lexicon(const std::vector<std::string_view>& keys, std::string_view delimiter) {
    std::map<std::string_view, std::size_t> starts;
    std::map<std::string_view, std::set<std::string_view>> followers;
    for (const std::string_view key : keys) {
        const std::vector<std::string_view> segments = segmentsOf(key, delimiter);
        if (segments.size() == 1 || !isWord(segments[0]))
            continue;
        if (++starts[segments[0]] == 2)
            m_labels.insert(segments[0]);
        if (segments.size() == 2 && isWord(segments[1]))
            followers[segments[0]].insert(segments[1]);
    }
    for (const auto& [label, words] : followers)
        for (const std::string_view word : words)
            if (words.size() > 1 && !isLabel(word) && !isFiller(word) && !isFiller(label))
                m_values.insert(word);
}

bool Lexicon::looksConstant(std::string_view label, std::string_view segment,
                            std::optional<std::string_view> next) const {
    if (std::ranges::none_of(segment, isAlphanumeric) ||
        (segment.starts_with('$') && !isDigits(segment.substr(1))))
        return true;
    if (!isWord(segment) || m_values.contains(segment))
        return false;
    if (label.empty())
        return !next || !isStatus(segment);
    if (isFiller(segment))
        return segment.size() > 1 || segment == label;
    if (!next || isStatus(segment))
        return false;
    // QUEUE#EVENT#17 has two labels, but STATUS#OPEN#17 and USER#ann#17 have a value.
    const bool isBeforeId = !next->empty() && !isWord(*next) && (atomLength(*next) == 0 || isUuid(*next));
    return (isLabel(segment) || (isBeforeId && isUpperCase(segment) && segment.size() > 3)) &&
           !namesQuality(label);
}

} // namespace keyloom::infer
