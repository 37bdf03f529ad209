#include "core/infer/grouping.h"

#include "core/infer/segments.h"
#include "core/infer/words.h"
#include "core/samples/names.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <map>

namespace keyloom::infer {
namespace {

using Kind = Token::Kind;
using Names = std::vector<std::string>;

/// More than any design has: beyond it, the rarest shapes are noise.
constexpr std::size_t mostGroups = 1000;

/// A group with the names that it could take, the best first.
struct Nameless {
    Group group;
    Names choices;
    /// Lower ones choose first.
    int turn = 0;
};

/// The shape's fixed words as names, the most telling first.
Names wordsOf(const Shape& shape, const Names& vocabulary) {
    Names words;
    const auto add = [&](const Token& token) {
        const std::string word = singular(pascalCase(spelledOut(token.text, vocabulary)));
        if (!word.empty() && !isFiller(token.text) && word != "Id")
            addOnce(words, word);
    };
    const std::vector<Token>& partition = shape.keys.front();
    if (partition.size() > 2 && partition.back().kind == Kind::Constant)
        add(partition.back());
    for (auto key = shape.keys.rbegin(); key != shape.keys.rend(); ++key)
        std::for_each(key->rbegin(), key->rend(), add);
    return words;
}

/// Whether its sort key adds nothing to its partition key.
bool isRoot(const Shape& shape) {
    return shape.keys.front() == shape.keys.back() ||
           std::ranges::all_of(shape.keys.back(),
                               [](const Token& token) { return token.kind == Kind::Constant; }) ||
           (isFiller(shape.keys.back()[0].text) && shape.keys.back()[0].text.size() > 1);
}

/// "Details" for the constant that ends its key; "Entry" for a value.
std::string endingOf(const Shape& shape) {
    const Token& last = shape.keys.back().back();
    if (last.kind == Kind::Constant && isWord(last.text))
        return pascalCase(last.text);
    return "Entry";
}

/// `given` is the name of the type or facet, if there is one; `isMain` says that this shape has first claim.
Nameless nameless(const Group& whole, const Shape& shape, const Names& vocabulary, const std::string& given,
                  bool isMain) {
    Nameless result{whole, {}, isMain ? 0 : isRoot(shape) ? 1 : 2};
    result.group.items = shape.items;
    Names& choices = result.choices;
    const Names words = wordsOf(shape, vocabulary);
    const std::string table = singular(pascalCase(whole.survey->table.name));
    const std::string base = given.empty() ? table : given;
    const bool isTyped = !whole.survey->typeOf(*shape.items[0]).empty();
    if (isMain)
        choices.push_back(given);
    if (!isTyped && !words.empty()) {
        // Under a partition's label, items that have none of their own are not that thing itself.
        const bool borrows = !isRoot(shape) && wordsOf({{shape.keys.back()}}, vocabulary).empty() &&
                             shape.keys.front().back().kind != Kind::Constant;
        choices.push_back(borrows && given.empty() && words[0].size() < 3 ? table : words[0]);
        if (words.size() > 1)
            choices.push_back(words[1] + words[0]);
    }
    for (const std::string& word : words)
        if ((isTyped || !given.empty()) && !standsFor(word, base))
            choices.push_back(base + word);
    if (words.empty() && given.empty())
        choices.push_back(table.empty() ? "Item" : table);
    choices.push_back((isTyped || words.empty() ? base : words[0]) + endingOf(shape));
    return result;
}

void addShapes(const Group& whole, const std::vector<Shape>& shapes, const Names& vocabulary,
               std::vector<Nameless>& all) {
    const auto claim = [&](const Shape& shape) {
        const Names words = wordsOf({{shape.keys.back()}}, vocabulary);
        return std::pair(words.empty() ? isRoot(shape) : standsFor(words[0], whole.name),
                         weightOf(shape.items));
    };
    const auto main = std::ranges::max_element(shapes, {}, claim);
    for (const Shape& shape : shapes)
        all.push_back(
            nameless(whole, shape, vocabulary, whole.name, !whole.name.empty() && &shape == &*main));
}

/// Items that lack the type attribute go with the one type whose keys and attributes they have.
bool joinTyped(const Survey& survey, const Shape& untyped, std::vector<Named<std::vector<Shape>>>& typed) {
    std::vector<Shape*> alike;
    for (auto& [type, shapes] : typed)
        for (Shape& shape : shapes)
            if (shape.keys == untyped.keys && likeness(attributeNamesOf(survey, shape.items),
                                                       attributeNamesOf(survey, untyped.items)) >= 0.3)
                alike.push_back(&shape);
    if (alike.size() == 1)
        alike[0]->items.insert(alike[0]->items.end(), untyped.items.begin(), untyped.items.end());
    return alike.size() == 1;
}

std::vector<Group> withNames(std::vector<Nameless> all, Names taken) {
    if (all.size() > mostGroups) {
        std::ranges::stable_sort(all, std::greater(),
                                 [](const Nameless& each) { return weightOf(each.group.items); });
        all.resize(mostGroups);
    }
    std::ranges::stable_sort(all, {}, &Nameless::turn);
    std::vector<Group> groups;
    for (Nameless& each : all) {
        const auto free = std::ranges::find_if(
            each.choices, [&](const std::string& name) { return !contains(taken, name); });
        each.group.name =
            taken.emplace_back(free != each.choices.end() ? *free : unusedName(each.choices[0], taken));
        groups.push_back(std::move(each.group));
    }
    std::ranges::stable_sort(groups, {}, [](const Group& group) { return group.items[0]->row; });
    return groups;
}

} // namespace

std::uint16_t Group::facet() const {
    const std::uint16_t first = survey->facetOf(items[0]->row);
    const auto isThere = [&](const SampledItem* item) { return survey->facetOf(item->row) == first; };
    return std::ranges::all_of(items, isThere) ? first : Survey::noFacet;
}

std::vector<std::string> Group::types() const {
    Names values;
    for (const SampledItem* item : items)
        addOnce(values, survey->typeOf(*item));
    return values;
}

std::vector<std::string> vocabularyOf(const Survey& survey) {
    Names words;
    const auto add = [&](std::string_view name) {
        const samples::NameWords parts(name);
        if (!parts.words().empty() && !isFiller(parts.words()[0]))
            addOnce(words, singular(parts.words()[0]));
    };
    for (const KeyAttribute& key : survey.table.keys)
        if (!isGenericKeyName(key.name) && samples::NameWords(key.name).isId())
            add(key.name);
    for (const Facet& facet : survey.facets)
        add(facet.name);
    for (const std::string& name : survey.names)
        if (samples::NameWords(name).endsIn("id"))
            add(name);
    std::map<std::string_view, std::size_t> uses;
    for (const SampledItem* item : survey.usableItems())
        for (const std::size_t key : survey.table.primary().keys()) {
            const std::vector<std::string_view> segments =
                segmentsOf(item->values[survey.table.keys[key].name].bytes(), survey.delimiter);
            for (std::size_t i = 0; i < segments.size(); i += 2)
                if (segments.size() > 1 && isWord(segments[i]) && ++uses[segments[i]] == 2)
                    add(segments[i]);
        }
    for (const std::string& name : survey.names)
        if (samples::NameWords(name).words().size() > 1 && samples::NameWords(name).endsIn("name"))
            add(name);
    return words;
}

std::vector<Group> groupItems(const Survey& survey, std::vector<std::string> taken) {
    std::map<std::pair<std::string_view, std::uint16_t>, Items> kinds;
    for (const SampledItem* item : survey.usableItems()) {
        const std::string_view type = survey.typeOf(*item);
        kinds[{type, type.empty() ? survey.facetOf(item->row) : Survey::noFacet}].push_back(item);
    }
    const Names vocabulary = vocabularyOf(survey);
    std::vector<Named<std::vector<Shape>>> typed;
    std::vector<Named<std::vector<Shape>>> untyped;
    for (const auto& [kind, items] : kinds) {
        const auto& [type, facet] = kind;
        const std::string_view name = facet == Survey::noFacet ? type : survey.facets[facet].name;
        (type.empty() ? untyped : typed)
            .push_back({std::string(trimmed(name)), shapesOf(survey, items, !type.empty())});
    }
    for (auto& [name, shapes] : untyped)
        std::erase_if(shapes, [&](const Shape& shape) { return joinTyped(survey, shape, typed); });
    std::vector<Nameless> all;
    for (const auto* sets : {&typed, &untyped})
        for (const auto& [name, shapes] : *sets)
            addShapes({name, &survey}, shapes, vocabulary, all);
    return withNames(std::move(all), std::move(taken));
}

std::vector<Group> splitByShape(const Group& group, std::vector<std::string> taken) {
    // Here every word counts as fixed, whatever the first grouping made of it.
    std::map<std::vector<std::vector<Token>>, Items> alike;
    const Survey& survey = *group.survey;
    for (const SampledItem* item : group.items) {
        std::vector<std::vector<Token>> keys;
        for (const std::size_t key : survey.table.primary().keys()) {
            std::vector<Token>& tokens = keys.emplace_back();
            for (const std::string_view segment :
                 segmentsOf(item->values[survey.table.keys[key].name].bytes(), survey.delimiter)) {
                const std::string_view stem = stemOf(segment);
                tokens.push_back(isWord(segment) ? Token{Kind::Constant, segment}
                                                 : Token{stem.empty() ? Kind::Value : Kind::Stem, stem});
            }
        }
        alike[keys].push_back(item);
    }
    std::vector<Shape> shapes = shapesOf(survey, group.items, false);
    if (shapes.size() == 1) {
        shapes.clear();
        for (auto& [keys, items] : alike)
            shapes.push_back({keys, std::move(items)});
    }
    std::vector<Nameless> all;
    addShapes(group, shapes, vocabularyOf(survey), all);
    return withNames(std::move(all), std::move(taken));
}

} // namespace keyloom::infer
