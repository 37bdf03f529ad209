#include "core/infer/anchors.h"

#include "core/dynamo/number.h"
#include "core/infer/segments.h"
#include "core/infer/words.h"
#include "core/keys/attribute_values.h"
#include "core/keys/template_renderer.h"
#include "core/keys/timestamps.h"
#include "core/samples/names.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <cmath>
#include <unordered_set>
#include <utility>

namespace keyloom::infer {
namespace {

using Kind = Filter::Kind;
using samples::NameWords;
constexpr std::size_t npos = std::string_view::npos;

/// One way in which a key may hold an attribute.
struct Form {
    Attribute attribute;
    std::vector<Filter> filters;
};

/// The plainest first. `text` is an example of the key.
std::vector<Form> formsOf(const Draft& draft, const std::string& name, ValueView value,
                          std::string_view text) {
    const Attribute anything{.name = name, .type = AttributeType::Any};
    std::vector<Form> forms;
    const auto settled = draft.formats.find(name);
    if (settled == draft.formats.end())
        forms.push_back({anything});
    const bool isTime = value.is(Type::String) && parseTimestamp(value.bytes());
    Attribute time{.name = name, .type = AttributeType::Timestamp};
    if (isTime || (value.is(Type::String) && isDate(value.bytes())))
        for (const Kind cut : {Kind::Hour, Kind::Day, Kind::Month, Kind::Year})
            forms.push_back({isTime ? time : anything, {{cut}}});
    const auto isAsItIs = [&](const Template::Part& hole) {
        return hole.text == name && hole.filters.empty();
    };
    const bool isFree = settled == draft.formats.end() && std::ranges::none_of(draft.holes(), isAsItIs);
    for (int format = 0; isTime && format <= static_cast<int>(TimeFormat::EpochMillis); ++format) {
        time.format = static_cast<TimeFormat>(format);
        if (isFree || (settled != draft.formats.end() && settled->second == time.format))
            forms.push_back({time});
    }
    if (!isDigits(value.bytes())) {
        for (const Kind kind : {Kind::Lower, Kind::Upper})
            if (value.is(Type::String) && !isTime)
                forms.push_back({anything, {{kind}}});
        return forms;
    }
    std::vector<std::uint32_t> widths;
    for (auto digit = text.begin(); (digit = std::find_if(digit, text.end(), isDigit)) != text.end();) {
        const auto start = std::exchange(digit, std::find_if_not(digit, text.end(), isDigit));
        if (digit - start > 1 && digit - start <= 38)
            addOnce(widths, static_cast<std::uint32_t>(digit - start));
    }
    for (const std::uint32_t width : widths)
        for (const Kind kind : {Kind::Pad, Kind::Invert})
            forms.push_back({anything, {{kind, width}}});
    return forms;
}

class AnchorSearch {
public:
    AnchorSearch(const Draft& draft, const Cells& cells, std::string_view label, Bounds bounds)
        : m_draft(draft), m_cells(cells), m_label(label), m_bounds(bounds),
          m_delimiter(draft.survey().delimiter), m_weight(weightOf(draft, cells)) {}

    void consider(const Column& column) {
        const auto first = std::ranges::find_if(
            m_cells, [&](const Cell& cell) { return column.values[cell.item].type() > Type::Null; });
        if (first == m_cells.end() || column.values[first->item].type() > Type::String)
            return;
        for (const Form& form : formsOf(m_draft, column.name, column.values[first->item], first->text))
            for (const bool fromEnd : {false, true})
                if (std::optional<Anchor> anchor = locate(column, form, fromEnd))
                    offer(std::move(*anchor));
    }

    std::optional<Anchor> best;

private:
    bool isBound(std::string_view text, std::size_t begin, std::size_t end) const {
        if (m_bounds == Bounds::Segments)
            return (begin == 0 || text.substr(0, begin).ends_with(m_delimiter)) &&
                   (end == text.size() || text.substr(end).starts_with(m_delimiter)) &&
                   isWordBoundary(text, begin) && isWordBoundary(text, end);
        // Among many items, values that simply run together show too.
        return (isWordBoundary(text, begin) && isWordBoundary(text, end)) ||
               (m_cells.size() > 4 && atomLength(text) < text.size() && (begin == 0 || end == text.size()) &&
                end - begin > 1);
    }

    /// Where the cell has the value. All cells must have it as many segments from their start, or their end.
    std::size_t placeIn(std::string_view text, std::string_view value, bool fromEnd,
                        std::size_t& depth) const {
        const auto next = [&](std::size_t at) {
            return fromEnd ? (at == 0 ? npos : text.rfind(value, at - 1)) : text.find(value, at + 1);
        };
        for (std::size_t at = fromEnd ? text.rfind(value) : text.find(value); at != npos; at = next(at)) {
            if (!isBound(text, at, at + value.size()))
                continue;
            const std::size_t segments =
                segmentsOf(fromEnd ? text.substr(at + value.size()) : text.substr(0, at), m_delimiter).size();
            if (depth == 0 || depth == segments) {
                depth = segments;
                return at;
            }
        }
        return npos;
    }

    std::optional<Anchor> locate(const Column& column, const Form& form, bool fromEnd) const {
        Anchor anchor{{true, column.name, form.filters}};
        if (form.attribute.type == AttributeType::Timestamp && form.filters.empty())
            anchor.format = form.attribute.format;
        double missed = 0;
        std::size_t depth = 0;
        for (const Cell& cell : m_cells) {
            const std::string value =
                keyForm(form.attribute, form.filters, column.values[cell.item]).value_or("");
            const std::size_t at = value.empty() ? npos : placeIn(cell.text, value, fromEnd, depth);
            if (at == npos) {
                missed += m_draft.group->items[cell.item]->weight;
                if (!isNegligible(missed, m_weight))
                    return {};
                continue;
            }
            anchor.before.push_back({cell.item, cell.text.substr(0, at)});
            anchor.found.push_back({cell.item, cell.text.substr(at, value.size())});
            anchor.after.push_back({cell.item, cell.text.substr(at + value.size())});
        }
        return anchor;
    }

    std::string_view labelOf(const Anchor& anchor) const {
        std::string_view before = anchor.before[0].text;
        if (before.ends_with(m_delimiter))
            before.remove_suffix(m_delimiter.size());
        return anchor.before[0].text.empty() ? m_label : asLabel(segmentsOf(before, m_delimiter).back());
    }

    static bool suits(std::string_view label, const NameWords& name) {
        return std::ranges::any_of(name.words(), [&](const std::string& word) {
            return standsFor(label, word) || (word.size() > 2 && standsFor(word, label));
        });
    }

    /// With few items, a short value or a fixed word may equal an attribute by chance.
    bool isCredible(const Anchor& anchor, std::string_view label, const NameWords& name) const {
        const std::size_t distinct = distinctTexts(anchor.found);
        const std::string_view value = anchor.found[0].text;
        const std::vector<std::string_view> segments = segmentsOf(value, m_delimiter);
        const auto startsAlike = [&](const Cell& cell) {
            return cell.text.starts_with(value.substr(0, segments[0].size() + 1));
        };
        // A copy of the whole key, prefix and all, hides its structure.
        if (segments.size() > 1 && label.empty() && isWord(segments[0]) &&
            std::ranges::all_of(anchor.found, startsAlike) &&
            (distinct > 1 || segments[0].size() < 3 || isUpperCase(segments[0])))
            return false;
        if (distinct >= 3 || (distinct == 2 && anchor.found.size() > 4) || suits(label, name))
            return distinct > 1 || m_bounds == Bounds::Segments || !isWord(value);
        if (distinct == 1 && isWord(value) && label.empty()) {
            const bool isEchoOfConstant =
                isFiller(value) || !anchor.hole.filters.empty() || name.endsIn("type kind role");
            return m_bounds == Bounds::Segments &&
                   (namesState(anchor.hole.text) || (!isEchoOfConstant && anchor.found.size() < 20));
        }
        if (m_bounds == Bounds::Words)
            return value.size() > 3 || (name.isId() && !isWord(value));
        if (!isDigits(value))
            return value.size() > 1 || distinct > 1;
        const bool isOwnId = name.isId() && (label.empty() || name.words().size() == 1);
        return isOwnId || (anchor.hole.filters.empty() && value.size() >= (label.empty() ? 3U : 4U));
    }

    void offer(Anchor anchor) {
        if (anchor.found.empty())
            return;
        const NameWords name(anchor.hole.text);
        const std::string_view label = labelOf(anchor);
        if (!isCredible(anchor, label, name))
            return;
        std::size_t length = 0;
        for (const Cell& cell : anchor.found)
            length += cell.text.size();
        const Rank rank{length, anchor.hole.filters.empty(), suits(label, name), name.isId(),
                        !name.has("updated modified last")};
        if (!best || rank > m_rank) {
            best = std::move(anchor);
            m_rank = rank;
        }
    }

    using Rank = std::tuple<std::size_t, bool, bool, bool, bool>;
    const Draft& m_draft;
    const Cells& m_cells;
    std::string_view m_label;
    Bounds m_bounds;
    std::string_view m_delimiter;
    double m_weight;
    Rank m_rank;
};

/// Whether a template may use the column: it is data, and no other template makes it.
bool isSource(const Draft& draft, const Column& column) {
    const auto key = draft.survey().table.keyPosition(column.name);
    return fitsInAHole(column.name) && draft.survey().isData(column.name) && (!key || draft.isPlain[*key]);
}

} // namespace

std::size_t distinctTexts(const Cells& cells) {
    std::unordered_set<std::string_view> texts;
    for (const Cell& cell : cells)
        texts.insert(cell.text);
    return texts.size();
}

double weightOf(const Draft& draft, const Cells& cells) {
    double weight = 0;
    for (const Cell& cell : cells)
        weight += draft.group->items[cell.item]->weight;
    return weight;
}

std::optional<std::string> keyForm(const Attribute& attribute, const std::vector<Filter>& filters,
                                   ValueView value) {
    if (value.type() <= Type::Null || value.type() > Type::String)
        return {};
    if (filters.empty() && attribute.type == AttributeType::Any)
        return value.text();
    const std::vector attributes{attribute};
    Value converted;
    ByteBuffer text;
    if (!admitValue(attribute, value, converted).empty() ||
        TemplateRenderer(Template::hole(attribute.name, filters), attributes).render({&value, 1}, text))
        return {};
    return std::string(text.view());
}

std::optional<Anchor> findAnchor(const Draft& draft, std::size_t key, const Cells& cells,
                                 std::string_view label, Bounds bounds) {
    AnchorSearch search(draft, cells, label, bounds);
    for (const Column& column : draft.columns)
        if (column.name != draft.survey().table.keys[key].name && isSource(draft, column))
            search.consider(column);
    return std::move(search.best);
}

std::optional<Template::Part> findShard(const Draft& draft, const Cells& cells) {
    // The odds against the numbers fitting by chance.
    constexpr double leastOdds = 10'000;
    const auto isSmall = [](const Cell& cell) {
        return cell.text.size() <= 3 && isDigits(cell.text) && isPlainInteger(cell.text);
    };
    if (!std::ranges::all_of(cells, isSmall) || distinctTexts(cells) < 2)
        return {};
    const auto numberIn = [](const Cell& cell) {
        return static_cast<std::uint32_t>(std::stoul(std::string(cell.text)));
    };
    const std::uint32_t highest = numberIn(*std::ranges::max_element(cells, {}, numberIn));
    std::vector<Column> sources;
    std::ranges::copy_if(draft.columns, std::back_inserter(sources),
                         [&](const Column& each) { return isSource(draft, each); });
    for (const KeyPart& part : draft.parts)
        if (!part.stored)
            sources.push_back({part.name, part.values});
    for (const Column& source : sources) {
        Cells inputs;
        for (const Cell& cell : cells)
            inputs.push_back({cell.item, source.values[cell.item].bytes()});
        for (std::uint32_t shards = highest + 1; shards <= 2 * highest + 2; ++shards)
            if (std::ranges::equal(
                    inputs, cells, {}, [&](const Cell& input) { return shardOf(input.text, shards); },
                    numberIn) &&
                std::pow(shards, distinctTexts(inputs)) >= leastOdds)
                return Template::Part{true, source.name, {{Kind::Shard, shards}}};
    }
    return {};
}

} // namespace keyloom::infer
