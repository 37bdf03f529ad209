#include "core/infer/shapes.h"

#include "core/infer/segments.h"
#include "core/infer/stretched_shapes.h"
#include "core/infer/words.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <map>

namespace keyloom::infer {
namespace {

using Kind = Token::Kind;

/// This many different words in one place, among items that are otherwise alike, are data.
constexpr std::size_t manyWords = 4;

struct SplitItem {
    const SampledItem* item = nullptr;
    std::vector<std::vector<std::string_view>> keys;
};
using SplitItems = std::vector<const SplitItem*>;

/// The items that have one token in one place.
struct Branch {
    Token token;
    SplitItems items;
    AttributeNames names;
    /// Whether a further segment comes after it.
    bool isFollowed = false;
    bool isFiller = false;
    /// The attribute that holds the constant in every item, if one does.
    std::string_view echo;
};

Items plain(const SplitItems& split) {
    Items items;
    for (const SplitItem* each : split)
        items.push_back(each->item);
    return items;
}

std::size_t sharedCount(const AttributeNames& first, const AttributeNames& second) {
    return static_cast<std::size_t>(
        std::ranges::count_if(first, [&](std::string_view name) { return second.contains(name); }));
}

/// An attribute's value that holds the delimiter counts as one segment, unless it brings the key's prefix.
std::vector<std::string_view> segmentsIn(const Survey& survey, const SampledItem& item,
                                         const KeyAttribute& key) {
    const std::string_view text = item.values[key.name].bytes();
    if (key.type != Type::String)
        return {"0"};
    std::vector<std::string_view> segments = segmentsOf(text, survey.delimiter);
    for (const Field& field : item.values.fields()) {
        const std::string_view value = field.value.bytes();
        if (!field.value.is(Type::String) || value.find(survey.delimiter) == std::string_view::npos ||
            survey.table.keyPosition(field.name))
            continue;
        const std::vector<std::string_view> inner = segmentsOf(value, survey.delimiter);
        const auto found = std::search(segments.begin(), segments.end(), inner.begin(), inner.end());
        if (found == segments.end() || survey.lexicon.isLabel(inner[0]) ||
            (isWord(inner[0]) && found == segments.begin()))
            continue;
        *found = value;
        segments.erase(found + 1, found + std::ssize(inner));
    }
    return segments;
}

/// Walks the keys from left to right, deciding at each place which words are fixed and which are data.
class ShapeFinder {
public:
    ShapeFinder(const Survey& survey, bool oneType) : m_survey(survey), m_oneType(oneType) {
        for (const std::size_t key : survey.table.primary().keys())
            m_keys.push_back(&survey.table.keys[key]);
    }

    std::vector<Shape> run(const Items& items) {
        std::vector<SplitItem> split(items.size());
        SplitItems all;
        for (std::size_t i = 0; i < items.size(); ++i) {
            split[i].item = items[i];
            for (const KeyAttribute* key : m_keys)
                split[i].keys.push_back(segmentsIn(m_survey, *items[i], *key));
            all.push_back(&split[i]);
        }
        descend(all, {{}});
        return std::move(m_shapes);
    }

private:
    struct Place {
        std::size_t key = 0;
        std::size_t segment = 0;
        std::string_view label;
        bool isNamedKey = false;
        /// Whether words in the segment before were found to be data.
        bool followsData = false;
    };

    Token tokenAt(const SplitItem& item, const Place& place) const {
        const std::vector<std::string_view>& segments = item.keys[place.key];
        if (place.segment >= segments.size())
            return {};
        const std::string_view text = segments[place.segment];
        const bool isLast = place.segment + 1 == segments.size();
        if (place.isNamedKey && place.key == 0 && segments.size() == 1 && stemOf(text).empty())
            return {Kind::Value};
        if (m_survey.lexicon.looksConstant(
                place.label, text, isLast ? std::nullopt : std::optional(segments[place.segment + 1])))
            return {Kind::Constant, text};
        const std::string_view stem = place.label.empty() ? stemOf(text) : "";
        return {stem.empty() ? Kind::Value : Kind::Stem, stem};
    }

    std::string_view echoOf(const Branch& branch, const Place& place) const {
        for (const std::string_view name : branch.names) {
            const auto holds = [&](const SplitItem* each) {
                const std::string_view value = each->item->values[name].bytes();
                const std::string_view segment = each->keys[place.key][place.segment];
                return value.size() == segment.size() && toLower(value) == toLower(segment);
            };
            if (m_survey.isData(name) && std::ranges::all_of(branch.items, holds))
                return name;
        }
        return {};
    }

    std::vector<Branch> branchesAt(const SplitItems& items, const Place& place) const {
        std::vector<Branch> branches;
        std::map<Token, std::size_t> positions;
        for (const SplitItem* item : items) {
            const auto [known, isNew] = positions.try_emplace(tokenAt(*item, place), branches.size());
            Branch& branch = isNew ? branches.emplace_back(Branch{known->first}) : branches[known->second];
            branch.items.push_back(item);
            branch.isFollowed = branch.isFollowed || item->keys[place.key].size() > place.segment + 1;
        }
        for (Branch& branch : branches) {
            branch.names = attributeNamesOf(m_survey, plain(branch.items));
            branch.isFiller = branch.token.kind == Kind::Constant && isFiller(branch.token.text);
            if (branch.token.kind >= Kind::Constant && !branch.token.text.empty())
                branch.echo = echoOf(branch, place);
        }
        return branches;
    }

    static bool areAlike(const Branch& first, const Branch& second, const Place& place) {
        if (first.isFollowed != second.isFollowed)
            return false;
        // One partition may lack some kinds of item that another has.
        if (place.key == 0 && !first.isFollowed)
            return 5 * sharedCount(first.names, second.names) >=
                   3 * std::min(first.names.size(), second.names.size());
        return likeness(first.names, second.names) >= (place.segment == 0 && first.isFollowed ? 0.7 : 0.5);
    }

    /// The branches like this one, itself included.
    struct Peers {
        std::size_t count = 0;
        std::size_t items = 0;
        std::size_t echoing = 0;
        std::size_t plainValues = 0;
    };

    static Peers peersOf(const Branch& branch, const std::vector<Branch>& all, const Place& place) {
        Peers peers;
        for (auto other = all.begin(); other != all.end() && peers.count < 4 * manyWords; ++other) {
            if (other->token.kind == Kind::End || other->isFiller || !areAlike(branch, *other, place))
                continue;
            ++peers.count;
            peers.items += other->items.size();
            peers.echoing += !branch.echo.empty() && other->echo == branch.echo ? 1 : 0;
            peers.plainValues += other->token.kind == Kind::Value ? other->items.size() : 0;
        }
        return peers;
    }

    /// For the word or stem that starts a key. It is mostly a label, even on items that are otherwise alike.
    static bool prefixIsData(const Branch& branch, const Peers& peers, const Place& place) {
        if (branch.token.kind == Kind::Stem)
            return peers.count >= manyWords ||
                   (peers.plainValues > branch.items.size() && !branch.names.empty());
        const bool isCode = branch.token.text.size() <= 3 && isUpperCase(branch.token.text);
        if (place.key > 0 && !branch.names.empty() &&
            (place.isNamedKey || isCode || peers.count >= 4 * manyWords))
            return peers.count >= (place.isNamedKey ? 2 : 3);
        return peers.count >= manyWords && peers.items < 2 * peers.count;
    }

    bool isData(const Branch& branch, const std::vector<Branch>& all, const Place& place) const {
        const std::string_view word = branch.token.text;
        const bool isStem = branch.token.kind == Kind::Stem;
        if (branch.token.kind < Kind::Constant)
            return branch.token.kind == Kind::Value;
        if (!isStem && (!isWord(word) || (branch.isFiller && branch.echo.empty())))
            return false;
        const Peers peers = peersOf(branch, all, place);
        const bool isPrefix = place.segment == 0 && (branch.isFollowed || isStem);
        if (peers.echoing > 1 || (!branch.echo.empty() && !isStem && !isPrefix))
            return true;
        if (isPrefix)
            return prefixIsData(branch, peers, place);
        const bool isWhole = place.segment == 0;
        if (isWhole && ((place.key == 0 && all.size() == 1) ||
                        (place.isNamedKey && !isUpperCase(word) && branch.items.size() == 1)))
            return true;
        const bool isName = !isUpperCase(word) && word != toLower(word) && !branch.names.empty();
        const bool neverRecurs =
            peers.items == peers.count && place.key > 0 && !isWhole && !isUpperCase(word);
        if (m_oneType || place.followsData || neverRecurs || (isStem && peers.plainValues > 0) ||
            (isWhole && (place.key == 0 || place.isNamedKey || isName)))
            return peers.count > 1;
        return peers.count >= (branch.names.empty() ? 2 * manyWords : manyWords);
    }

    void descend(const SplitItems& items, std::vector<std::vector<Token>> path, bool followsData = false) {
        const std::vector<Token>& tokens = path.back();
        Place place{path.size() - 1,
                    tokens.size(),
                    {},
                    !isGenericKeyName(m_keys[path.size() - 1]->name),
                    followsData};
        if (!tokens.empty() && tokens.back().kind == Kind::Constant)
            place.label = asLabel(tokens.back().text);
        const std::vector<Branch> branches = branchesAt(items, place);
        SplitItems values;
        bool hasWords = false;
        for (const Branch& branch : branches) {
            if (!isData(branch, branches, place)) {
                follow(branch.items, path, branch.token);
                continue;
            }
            values.insert(values.end(), branch.items.begin(), branch.items.end());
            hasWords = hasWords || (branch.token.kind == Kind::Constant && branch.echo.empty());
        }
        std::ranges::sort(values);
        path.back().push_back({Kind::Value});
        if (!values.empty())
            descend(values, std::move(path), hasWords);
    }

    void follow(const SplitItems& items, std::vector<std::vector<Token>> path, const Token& token) {
        if (token.kind == Kind::End && path.size() == m_keys.size()) {
            m_shapes.push_back({std::move(path), plain(items)});
            return;
        }
        if (token.kind == Kind::End)
            path.emplace_back();
        else
            path.back().push_back(token);
        descend(items, std::move(path));
    }

    const Survey& m_survey;
    bool m_oneType;
    std::vector<const KeyAttribute*> m_keys;
    std::vector<Shape> m_shapes;
};

} // namespace

AttributeNames attributeNamesOf(const Survey& survey, const Items& items) {
    AttributeNames names;
    for (const SampledItem* item : items)
        for (const Field& field : item->values.fields())
            names.insert(field.name);
    std::erase_if(names, [&](std::string_view name) {
        return survey.isTableKey(name) || name == survey.typeAttribute;
    });
    return names;
}

double likeness(const AttributeNames& first, const AttributeNames& second) {
    const std::size_t shared = sharedCount(first, second);
    const std::size_t all = first.size() + second.size() - shared;
    return all == 0 ? 1 : static_cast<double>(shared) / static_cast<double>(all);
}

std::vector<Shape> shapesOf(const Survey& survey, const Items& items, bool oneType) {
    std::vector<Shape> shapes =
        items.empty() ? std::vector<Shape>() : ShapeFinder(survey, oneType).run(items);
    joinStretched(survey, shapes, oneType);
    std::ranges::stable_sort(shapes, {}, [](const Shape& shape) { return shape.items[0]->row; });
    return shapes;
}

} // namespace keyloom::infer
