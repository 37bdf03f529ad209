#include "core/infer/entity_names.h"

#include "core/infer/segments.h"
#include "core/infer/words.h"
#include "core/samples/names.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <ranges>

namespace keyloom::infer {
namespace {

using Kind = Token::Kind;
using Names = std::vector<std::string>;

/// More than any design has: beyond it, the rarest shapes are noise.
constexpr std::size_t mostGroups = 1000;

/// Whether its sort key adds nothing to its partition key.
bool isRoot(const Shape& shape) {
    const std::vector<Token>& sort = shape.keys.back();
    return shape.keys.front() == sort ||
           std::ranges::all_of(sort, [](const Token& token) { return token.kind == Kind::Constant; }) ||
           std::ranges::any_of(
               sort, [](const Token& token) { return token.text.size() > 1 && isFiller(token.text); });
}

/// "Details" for the constant that ends its key; "Entry" for a value.
std::string endingOf(const Shape& shape) {
    const Token& last = shape.keys.back().back();
    return last.kind == Kind::Constant && isWord(last.text) ? pascalCase(last.text) : "Entry";
}

/// "Cart" for CartTable. Empty for a name such as App, which says nothing.
std::string subjectOf(const std::string& table) {
    static const auto vague = samples::wordsIn(
        "table data app application main db ddb dynamo dynamodb single my items dev prod test");
    const samples::NameWords words(table);
    std::string subject;
    for (const std::string& word : words.words())
        subject += contains(vague, word) ? "" : capitalised(word);
    return singular(subject);
}

class EntityNamer {
public:
    EntityNamer(const Survey& survey, const std::vector<ShapeSet>& sets)
        : m_survey(survey), m_vocabulary(vocabularyOf(survey)), m_subject(subjectOf(survey.table.name)) {
        for (const auto& [name, shapes] : sets) {
            m_shapeCount += shapes.size();
            const Shape* main = name.empty() || shapes.empty() ? nullptr : &mainOf(name, shapes);
            if (main && isRoot(*main) && main->keys[0].size() <= 2 && !isFiller(name) &&
                !main->keys[0][0].text.empty())
                m_owners.emplace(main->keys[0][0].text, pascalCase(name));
        }
    }

    /// The shape that has first claim to the name of its type or facet.
    const Shape& mainOf(const std::string& name, const std::vector<Shape>& shapes) const {
        return *std::ranges::max_element(shapes, {}, [&](const Shape& shape) {
            const Names words = wordsOf({{shape.keys.back()}});
            return std::pair(words.empty() ? isRoot(shape) : standsFor(words[0], name),
                             weightOf(shape.items));
        });
    }

    /// The best first. `main` is null for items with neither a type nor a facet.
    Names choicesFor(const Shape& shape, const std::string& given, const Shape* main) const {
        const Names words = wordsOf(shape);
        const bool isTyped = main != nullptr && !m_survey.typeOf(*shape.items[0]).empty();
        Names choices = &shape == main                            ? Names{given}
                        : isTyped || (main && !hasOwnWord(shape)) ? Names()
                                                                  : untypedChoices(shape, words);
        for (const std::string& word : main ? words : Names())
            if (!standsFor(word, given) && !contains(wordsOf(*main), word))
                choices.push_back(given + word);
        if (main || !isRoot(shape) || shape.keys.back().back().kind == Kind::Constant)
            choices.push_back((main ? given : choices[0]) + endingOf(shape));
        return choices;
    }

private:
    /// The shape's fixed words as names, the most telling first.
    Names wordsOf(const Shape& shape) const {
        Names words;
        const auto add = [&](const Token& token) {
            const auto owner = m_owners.find(token.text);
            const std::string word = singular(
                owner != m_owners.end() ? owner->second : pascalCase(spelledOut(token.text, m_vocabulary)));
            if (!word.empty() && !isFiller(token.text) && word != "Id" &&
                (token.kind != Kind::Stem || word.size() > 1))
                addOnce(words, word);
        };
        const std::vector<Token>& partition = shape.keys.front();
        if (partition.size() > 2 && partition.back().kind == Kind::Constant)
            add(partition.back());
        for (const std::vector<Token>& key : std::views::reverse(shape.keys)) {
            for (std::size_t at = key.size(); at-- > 0;) {
                // Of two labels in a row, the first says more: child#session#17.
                if (at > 0 && key[at].kind == Kind::Constant && key[at - 1].kind == Kind::Constant &&
                    at + 1 < key.size())
                    add(key[at - 1]);
                if (at == 0 || key[at].kind != Kind::Stem || key[0].kind != Kind::Constant)
                    add(key[at]);
            }
        }
        return words;
    }

    /// Under a partition's label, items that have none of their own are not that thing itself.
    bool hasOwnWord(const Shape& shape) const {
        return !wordsOf({{shape.keys.back()}}).empty() ||
               (!wordsOf(shape).empty() &&
                (isRoot(shape) || shape.keys.front().back().kind == Kind::Constant));
    }

    /// What the partition key says of a root that has no telling word: Profile#17, or the id that it holds.
    std::string ownerOf(const Shape& shape) const {
        const std::vector<Token>& partition = shape.keys[0];
        if (partition.size() > 1 && isWord(partition[0].text))
            return singular(pascalCase(partition[0].text));
        const Value& item = shape.items[0]->values;
        for (const Field& field : item.fields())
            if (field.value == item[m_survey.table.keys[0].name] &&
                inWords({std::string(field.name)}) != pascalCase(field.name))
                return inWords({std::string(field.name)});
        return {};
    }

    Names untypedChoices(const Shape& shape, const Names& words) const {
        if (hasOwnWord(shape))
            return {words[0], words.size() > 1 ? words[1] + words[0] : m_subject + words[0],
                    words[0] + "Link"};
        if (const std::string owner = isRoot(shape) ? ownerOf(shape) : "";
            !owner.empty() && (m_shapeCount > 1 || m_subject.empty()))
            return {owner, m_subject + owner};
        if (!m_subject.empty() && (m_shapeCount == 1 || words.empty()))
            return {m_subject};
        if (!words.empty())
            return {words[0] + endingOf(shape)};
        const bool isNamed = shape.keys.back().back().kind == Kind::Constant && endingOf(shape).size() > 1;
        return {isNamed ? endingOf(shape) : "Item"};
    }

    const Survey& m_survey;
    Names m_vocabulary;
    std::string m_subject;
    std::size_t m_shapeCount = 0;
    /// By label: the type or facet whose partitions start with it.
    std::map<std::string_view, std::string> m_owners;
};

struct Nameless {
    const Shape* shape = nullptr;
    Names choices;
    /// Lower ones choose first.
    int turn = 0;
};

} // namespace

std::vector<Group> namedGroups(const Group& model, const std::vector<ShapeSet>& sets,
                               std::vector<std::string> taken) {
    const EntityNamer namer(*model.survey, sets);
    std::vector<Nameless> all;
    for (const auto& [name, shapes] : sets) {
        const Shape* main = name.empty() || shapes.empty() ? nullptr : &namer.mainOf(name, shapes);
        for (const Shape& shape : shapes)
            all.push_back({&shape, namer.choicesFor(shape, name, main),
                           &shape == main  ? 0
                           : isRoot(shape) ? 1
                                           : 2});
    }
    if (all.size() > mostGroups) {
        std::ranges::stable_sort(all, std::greater(),
                                 [](const Nameless& each) { return weightOf(each.shape->items); });
        all.resize(mostGroups);
    }
    // Of two children with one label, neither has the better claim to it.
    std::multiset<std::string> wanted;
    for (const Nameless& each : all)
        wanted.insert(each.turn == 2 ? each.choices[0] : "");
    for (Nameless& each : all)
        if (each.turn == 2 && each.choices.size() > 2 && wanted.count(each.choices[0]) > 1)
            each.choices.erase(each.choices.begin());
    std::ranges::stable_sort(all, {}, &Nameless::turn);
    // Names that differ only in case would be one name in generated code, and in many file systems.
    std::set<std::string> folded;
    for (const std::string& name : taken)
        folded.insert(toLower(name));
    std::vector<Group> groups;
    for (Nameless& each : all) {
        const auto free = std::ranges::find_if(
            each.choices, [&](const std::string& name) { return !folded.contains(toLower(name)); });
        Group& group = groups.emplace_back(model);
        group.items = each.shape->items;
        if (free == each.choices.end())
            taken.push_back(each.choices[0]);
        group.name =
            taken.emplace_back(free != each.choices.end() ? *free : unusedName(each.choices[0], taken));
        folded.insert(toLower(group.name));
        if (group.firstName.empty())
            group.firstName = group.name;
    }
    std::ranges::stable_sort(groups, {}, [](const Group& group) { return group.items[0]->row; });
    return groups;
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
    for (const Names* names : {&survey.names, &survey.declaredNames})
        for (const std::string& name : *names)
            if (samples::NameWords(name).endsIn("id"))
                add(name);
    for (const std::string& name : survey.names)
        if (samples::NameWords(name).words().size() > 1 &&
            samples::NameWords(name).endsIn("name number status date"))
            add(name);
    // Two labels that both start keys are more likely two things, so those words come last.
    Names starts;
    std::map<std::string_view, std::size_t> uses;
    for (const SampledItem* item : survey.usableItems()) {
        for (const std::size_t key : survey.table.primary().keys()) {
            const std::vector<std::string_view> segments =
                segmentsOf(item->values[survey.table.keys[key].name].bytes(), survey.delimiter);
            for (std::size_t i = 0; i < segments.size(); i += 2) {
                if (segments.size() == 1 || !isWord(segments[i]) || ++uses[segments[i]] != 2)
                    continue;
                if (i == 0)
                    starts.emplace_back(segments[i]);
                else
                    add(segments[i]);
            }
        }
    }
    std::ranges::for_each(samples::wordsIn("user customer order product"), add);
    std::ranges::for_each(starts, add);
    return words;
}

} // namespace keyloom::infer
