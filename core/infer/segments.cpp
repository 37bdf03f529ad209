#include "core/infer/segments.h"

#include "core/infer/words.h"
#include "core/keys/ids.h"

#include <algorithm>

namespace keyloom::infer {
namespace {

/// Takes text of this shape, in which 0 stands for any digit, from the front of `rest`.
bool take(std::string_view& rest, std::string_view shape) {
    const auto fits = [](char wanted, char found) {
        return wanted == '0' ? isDigit(found) : wanted == found;
    };
    if (!std::ranges::equal(shape, rest.substr(0, shape.size()), fits))
        return false;
    rest.remove_prefix(shape.size());
    return true;
}

std::size_t timeLength(std::string_view text) {
    std::string_view rest = text;
    if (!take(rest, "0000-00") && !take(rest, "0000/00/00"))
        return 0;
    if (take(rest, "-00") && (take(rest, "T00") || take(rest, " 00"))) {
        for (int field = 0; field < 2; ++field)
            std::ignore = take(rest, ":00") || take(rest, "00");
        for (bool more = take(rest, ".0"); more;)
            more = take(rest, "0");
        std::ignore = take(rest, "Z") || take(rest, "+00:00") || take(rest, "-00:00");
    }
    return !rest.empty() && isDigit(rest[0]) ? 0 : text.size() - rest.size();
}

/// Calls `visit(position)` wherever no atom is under way. It returns the number of bytes that it takes.
template <class Visit>
void outsideAtoms(std::string_view text, Visit&& visit) {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t taken = visit(at);
        const bool startsWord = at == 0 || !isAlphanumeric(text[at - 1]);
        at += taken > 0 ? taken : std::max<std::size_t>(1, startsWord ? atomLength(text.substr(at)) : 0);
    }
}

} // namespace

std::size_t atomLength(std::string_view text) {
    constexpr std::size_t uuidLength = 36;
    if (isUuid(text.substr(0, uuidLength)))
        return uuidLength;
    if (text.starts_with("http://") || text.starts_with("https://") || text.starts_with("arn:"))
        return std::min(text.size(), text.find_first_of("#|"));
    return timeLength(text);
}

std::vector<std::string_view> segmentsOf(std::string_view key, std::string_view delimiter) {
    std::vector<std::string_view> segments;
    std::size_t start = 0;
    outsideAtoms(key, [&](std::size_t at) -> std::size_t {
        if (!key.substr(at).starts_with(delimiter) || segments.size() + 1 == mostSegments)
            return 0;
        segments.push_back(key.substr(start, at - start));
        start = at + delimiter.size();
        return delimiter.size();
    });
    segments.push_back(key.substr(start));
    return segments;
}

std::string delimiterOf(const std::vector<std::string_view>& keys) {
    struct Candidate {
        std::string_view text;
        /// The share of keys that must have it. What values often hold needs more.
        double share;
        bool needsLabel = false;
    };
    static const std::vector<Candidate> candidates{
        {"#", 0.05}, {"|", 0.05},      {"::", 0.05},     {"~", 0.1},       {"^", 0.1},      {"__", 0.2},
        {":", 0.2},  {";", 0.2},       {"!", 0.3},       {"$", 0.3},       {"*", 0.3},      {"/", 0.3},
        {"=", 0.3},  {"+", 0.4, true}, {"_", 0.4, true}, {"-", 0.4, true}, {".", 0.6, true}};
    std::string_view best = "#";
    std::size_t bestCount = 0;
    for (const Candidate& candidate : candidates) {
        std::size_t count = 0;
        std::size_t doubled = 0;
        for (const std::string_view key : keys) {
            if (key.find(candidate.text) == std::string_view::npos)
                continue;
            const std::vector<std::string_view> segments = segmentsOf(key, candidate.text);
            if (segments.size() > 1 &&
                (!candidate.needsLabel || (isWord(segments[0]) && key.find('@') > key.size())))
                ++count;
            doubled += segments.size() > 2 && !segments[0].empty() && segments[1].empty() ? 1 : 0;
        }
        // An earlier candidate gives way only to one that is far more common.
        if (count <= 4 * bestCount ||
            static_cast<double>(count) < candidate.share * static_cast<double>(keys.size()))
            continue;
        best = candidate.text == "#" && doubled == count ? "##" : candidate.text;
        bestCount = count;
    }
    return std::string(best);
}

std::string_view stemOf(std::string_view segment) {
    const auto letters =
        static_cast<std::size_t>(std::ranges::find_if_not(segment, isLetter) - segment.begin());
    if (letters == 0 || letters + 1 > segment.size() || atomLength(segment) > 0)
        return {};
    if (const std::string_view rest = segment.substr(letters);
        isDigits(rest) || atomLength(rest) == rest.size())
        return segment.substr(0, letters);
    const bool isSeparated = std::string_view("-_:=").find(segment[letters]) != std::string_view::npos;
    return isSeparated && std::ranges::any_of(segment, isDigit) && segment.find('@') == std::string_view::npos
               ? segment.substr(0, letters + 1)
               : std::string_view();
}

bool isWordBoundary(std::string_view text, std::size_t position) {
    if (position == 0 || position >= text.size())
        return true;
    const char before = text[position - 1];
    const char after = text[position];
    if (isAlphanumeric(before) && isAlphanumeric(after) && isDigit(before) == isDigit(after))
        return false;
    bool reached = false;
    outsideAtoms(text, [&](std::size_t at) -> std::size_t {
        reached = reached || at == position;
        return 0;
    });
    return reached;
}

std::string_view asLabel(std::string_view segment) {
    return isWord(segment) ? segment : std::string_view();
}

} // namespace keyloom::infer
