#include "core/infer/template_learner.h"

#include "core/infer/segments.h"
#include "core/infer/words.h"
#include "core/support/lists.h"
#include "core/support/text.h"

namespace keyloom::infer {
namespace {

constexpr std::size_t npos = std::string_view::npos;

Cells withoutFirst(const Cells& cells, std::size_t bytes) {
    return cutEach(cells, [&](std::string_view text) { return text.substr(bytes); });
}

/// Builds one template from left to right, dividing the keys around what it recognises in them.
class TemplateLearner {
public:
    TemplateLearner(Draft& draft, std::size_t key)
        : m_draft(draft), m_key(key), m_declared(draft.survey().table.keys[key]),
          m_delimiter(draft.survey().delimiter) {}

    Template learn(const Cells& cells) {
        if (m_declared.type == Type::String)
            learnSegments(cells);
        else if (!takeAnchor(cells, Bounds::Segments))
            addPart(cells);
        return std::move(m_template);
    }

private:
    std::string_view wholeKey(const Cell& cell) const {
        return m_draft.group->items[cell.item]->values[m_declared.name].bytes();
    }

    /// The fixed word with which the template ends so far, and whether a delimiter follows it.
    std::pair<std::string, bool> ending() const {
        if (m_template.empty() || m_template.parts().back().isHole)
            return {};
        std::string_view text = m_template.parts().back().text;
        const bool isDelimited = text.ends_with(m_delimiter);
        text = segmentsOf(text.substr(0, text.size() - (isDelimited ? m_delimiter.size() : 0)), m_delimiter)
                   .back();
        while (!text.empty() && !isDelimited && !isLetter(text.back()))
            text.remove_suffix(1);
        return {std::string(asLabel(text)), isDelimited};
    }
    std::string label() const { return ending().first; }

    void addLiteral(std::string_view text) { m_template += Template::literal(text); }

    /// Drops the cells that fail the test, if they are negligible. False if they are not.
    template <class Test>
    bool keepMost(Cells& cells, Test&& test) {
        Cells odd;
        std::ranges::remove_copy_if(cells, std::back_inserter(odd), test, &Cell::text);
        if (!isNegligible(weightOf(m_draft, odd), weightOf(m_draft, cells)))
            return false;
        for (const Cell& cell : odd)
            m_draft.fits[cell.item] = 0;
        std::erase_if(cells, [&](const Cell& cell) { return !test(cell.text); });
        return true;
    }

    bool takeAnchor(const Cells& cells, Bounds bounds) {
        const std::optional<Anchor> anchor = findAnchor(m_draft, m_key, cells, label(), bounds);
        const auto isEmpty = [](std::string_view text) { return text.empty(); };
        if (!anchor || (m_declared.type != Type::String &&
                        !(allTexts(anchor->before, isEmpty) && allTexts(anchor->after, isEmpty))))
            return false;
        for (const Cell& cell : cells)
            if (!std::ranges::binary_search(anchor->found, cell.item, {}, &Cell::item))
                m_draft.fits[cell.item] = 0;
        if (anchor->format)
            m_draft.formats[anchor->hole.text] = *anchor->format;
        const auto learnSide =
            bounds == Bounds::Segments ? &TemplateLearner::learnSegments : &TemplateLearner::learnBeside;
        (this->*learnSide)(anchor->before);
        m_draft.parts.push_back(partOf(anchor->found, anchor->hole.text, true));
        m_template += anchor->hole;
        (this->*learnSide)(anchor->after);
        return true;
    }

    /// Where the keys differ in their number of segments, the end that is recognisable comes off first.
    bool endIsClearer(const Cells& cells) const {
        const std::vector<std::string_view> first = segmentsOf(cells[0].text, m_delimiter);
        bool sameStart = true;
        bool clearEnd = true;
        bool sameCount = true;
        for (const Cell& cell : cells) {
            const std::vector<std::string_view> segments = segmentsOf(cell.text, m_delimiter);
            const std::string_view last = segments.back();
            const std::string_view beforeLast = segments[segments.size() - 2];
            sameStart = sameStart && (segments[0] == first[0] || atomLength(segments[0]) > 0);
            sameCount = sameCount && segments.size() == first.size();
            clearEnd = clearEnd && (last == first.back() || atomLength(last) > 0 ||
                                    beforeLast == first[first.size() - 2]);
        }
        return !sameCount && !sameStart && clearEnd;
    }

    void learnSegments(Cells cells) {
        if (allTexts(cells, [](std::string_view text) { return text.empty(); }) ||
            takeAnchor(cells, Bounds::Segments))
            return;
        const bool isDivided =
            m_divisions < mostSegments &&
            keepMost(cells, [&](std::string_view text) { return segmentsOf(text, m_delimiter).size() > 1; });
        if (!isDivided) {
            learnSegment(cells);
            return;
        }
        ++m_divisions;
        const bool atEnd = endIsClearer(cells);
        const auto firstLength = [&](std::string_view text) {
            const std::vector<std::string_view> segments = segmentsOf(text, m_delimiter);
            return atEnd ? text.size() - segments.back().size() - m_delimiter.size() : segments[0].size();
        };
        learnSegments(
            cutEach(cells, [&](std::string_view text) { return text.substr(0, firstLength(text)); }));
        addLiteral(m_delimiter);
        learnSegments(cutEach(cells, [&](std::string_view text) {
            return text.substr(firstLength(text) + m_delimiter.size());
        }));
    }

    /// For a segment that is the same in all the cells.
    bool isConstant(const Cells& cells) const {
        const std::string_view text = cells[0].text;
        const std::string_view key = wholeKey(cells[0]);
        const std::string_view rest =
            key.substr(static_cast<std::size_t>(text.data() - key.data()) + text.size());
        const std::optional next = rest.empty() ? std::nullopt : std::optional(nextIn(rest));
        const Survey& survey = m_draft.survey();
        if (m_draft.group->hasFixedWords && isWord(text) && survey.table.primary().hasKey(m_key))
            return true;
        if (m_key == 0 && text == key)
            return isWord(text) &&
                   (isFiller(text) || (survey.isShared && isUpperCase(text) && text.size() > 3) ||
                    standsFor(text, m_draft.group->name));
        if (survey.lexicon.looksConstant(label(), text, next))
            return true;
        // What stays the same over many partitions is fixed, whatever it looks like.
        Cells partitions;
        for (const Cell& cell : cells)
            partitions.push_back(
                {cell.item, m_draft.group->items[cell.item]->values[survey.table.keys[0].name].bytes()});
        const std::size_t needed = isWord(text) && isUpperCase(text) && !namesQuality(label()) ? 3 : 20;
        return (needed == 3 || label().empty()) && atomLength(text) == 0 &&
               distinctTexts(partitions) >= needed;
    }

    std::string_view nextIn(std::string_view rest) const {
        return segmentsOf(rest.substr(rest.starts_with(m_delimiter) ? m_delimiter.size() : 0),
                          m_delimiter)[0];
    }

    void learnSegment(const Cells& cells) {
        const bool isSame = distinctTexts(cells) == 1;
        if (const KeyPart* known = knownPart(cells, label());
            known && (!isSame || !isWord(cells[0].text) || !label().empty()))
            m_template += Template::hole(known->name);
        else if (isSame && isConstant(cells))
            addLiteral(cells[0].text);
        else if (!takeStem(cells) && !takeAnchor(cells, Bounds::Words) && !takeAtom(cells) &&
                 !takeSuffix(cells))
            addPart(cells);
    }

    /// What lies beside a value within one segment.
    void learnBeside(Cells cells) {
        const std::string_view first = cells[0].text;
        if (distinctTexts(cells) == 1 && std::ranges::none_of(first, isDigit)) {
            addLiteral(first);
            return;
        }
        const auto isShared = [&](char byte, auto&& has) {
            return !isAlphanumeric(byte) && allTexts(cells, has);
        };
        if (!first.empty() &&
            isShared(first[0], [&](std::string_view text) { return text.starts_with(first[0]); })) {
            addLiteral(first.substr(0, 1));
            learnBeside(withoutFirst(cells, 1));
        } else if (!first.empty() && isShared(first.back(), [&](std::string_view text) {
                       return text.ends_with(first.back());
                   })) {
            learnBeside(
                cutEach(cells, [](std::string_view text) { return text.substr(0, text.size() - 1); }));
            addLiteral(first.substr(first.size() - 1));
        } else {
            learnSegment(cells);
        }
    }

    /// Where other items store the id with its stem, or an index alone has a short one, it tells nothing
    /// apart.
    bool isPartOfValue(std::string_view stem) const {
        const Survey& survey = m_draft.survey();
        const auto known = survey.stems.find(stem);
        return known == survey.stems.end() ? stem.size() <= 2 && !survey.table.primary().hasKey(m_key)
                                           : known->second;
    }

    bool takeStem(Cells cells) {
        std::string_view stem = stemOf(cells[0].text);
        if (const std::size_t end = cells[0].text.find_first_of("-_:=");
            stem.empty() && end != npos && distinctTexts(cells) > 1 && isWord(cells[0].text.substr(0, end)))
            stem = cells[0].text.substr(0, end + 1);
        const auto hasStem = [&](std::string_view text) {
            return text.size() > stem.size() && text.starts_with(stem) &&
                   (!isLetter(stem.back()) || isDigit(text[stem.size()]));
        };
        if (stem.empty() || !allTexts(cells, hasStem) || isPartOfValue(stem))
            return false;
        cells = withoutFirst(cells, stem.size());
        // After a label, the stem is part of the id, unless another key has shown otherwise.
        if (!label().empty() &&
            !knownPart(cells, stem.substr(0, stem.size() - (isLetter(stem.back()) ? 0 : 1))))
            return false;
        addLiteral(stem);
        if (!takeAnchor(cells, Bounds::Segments))
            learnSegment(cells);
        return true;
    }

    /// A date or UUID with more after it.
    bool takeAtom(const Cells& cells) {
        if (!allTexts(cells, [](std::string_view text) {
                return atomLength(text) > 0 && atomLength(text) < text.size() &&
                       !isLetter(text[atomLength(text)]);
            }))
            return false;
        addPart(cutEach(cells, [](std::string_view text) { return text.substr(0, atomLength(text)); }));
        learnBeside(cutEach(cells, [](std::string_view text) { return text.substr(atomLength(text)); }));
        return true;
    }

    bool takeSuffix(const Cells& cells) {
        const std::size_t start = cells[0].text.find_last_of("-_:");
        const std::string_view suffix = start == npos ? "" : cells[0].text.substr(start);
        if (!isWord(suffix.substr(suffix.empty() ? 0 : 1)) || distinctTexts(cells) < 2 ||
            !allTexts(cells, [&](std::string_view text) {
                return text.size() > suffix.size() && text.ends_with(suffix);
            }))
            return false;
        learnSegment(cutEach(
            cells, [&](std::string_view text) { return text.substr(0, text.size() - suffix.size()); }));
        addLiteral(suffix);
        return true;
    }

    /// An earlier part with the same values. Under another label, a few short numbers may be equal by chance.
    const KeyPart* knownPart(const Cells& cells, std::string_view label) const {
        const std::string_view example = cells[0].text;
        const bool isTelling = !isDigits(example) || example.size() >= 8 || distinctTexts(cells) >= 3;
        const KeyPart* found = nullptr;
        for (const KeyPart& part : m_draft.parts) {
            const auto isEqual = [&](const Cell& cell) {
                return part.values[cell.item] && part.values[cell.item].bytes() == cell.text;
            };
            if (part.stored || !std::ranges::all_of(cells, isEqual))
                continue;
            if (part.label == label)
                return &part;
            if (!found && (isTelling ||
                           (part.key != m_key && (label.empty() || (isFiller(label) && label.size() > 1)))))
                found = &part;
        }
        return found;
    }

    KeyPart partOf(const Cells& cells, std::string name, bool stored) const {
        const auto [label, isDelimited] = ending();
        KeyPart part{std::move(name),
                     stored,
                     m_key,
                     label,
                     !label.empty() && !isDelimited,
                     std::vector<ValueView>(m_draft.size())};
        for (const Cell& cell : cells)
            part.values[cell.item] = {m_declared.type, cell.text};
        return part;
    }

    void addPart(const Cells& cells) {
        if (const KeyPart* known = knownPart(cells, label()))
            m_template += Template::hole(known->name);
        else if (const auto shard = findShard(m_draft, cells))
            m_template += *shard;
        else
            m_template += Template::hole(
                m_draft.parts
                    .emplace_back(partOf(cells, '\x01' + std::to_string(m_draft.parts.size()), false))
                    .name);
    }

    Draft& m_draft;
    std::size_t m_key;
    const KeyAttribute& m_declared;
    std::string_view m_delimiter;
    Template m_template;
    std::size_t m_divisions = 0;
};

} // namespace

Template learnTemplate(Draft& draft, std::size_t key, const Cells& cells) {
    return TemplateLearner(draft, key).learn(cells);
}

} // namespace keyloom::infer
