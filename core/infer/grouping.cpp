#include "core/infer/grouping.h"

#include "core/dynamo/json.h"
#include "core/infer/entity_names.h"
#include "core/infer/segments.h"
#include "core/infer/words.h"

#include "core/support/lists.h"
#include "core/support/text.h"

#include <map>
#include <utility>

namespace keyloom::infer {
namespace {

using Kind = Token::Kind;
using Names = std::vector<std::string>;

/// Keys without a label may hide several kinds of item. They show where no item has attributes of two.
std::vector<Shape> byAttributes(const Survey& survey, const Shape& shape) {
    const auto isLabel = [](const Token& token) {
        return token.kind != Kind::Value && !isFiller(token.text);
    };
    if (std::ranges::any_of(shape.keys,
                            [&](const auto& tokens) { return std::ranges::any_of(tokens, isLabel); }))
        return {shape};
    std::map<std::string_view, std::size_t> uses;
    for (const SampledItem* item : shape.items)
        for (const std::string_view name : attributeNamesOf(survey, {item}))
            ++uses[name];
    std::vector<std::pair<AttributeNames, Shape>> kinds;
    for (const SampledItem* item : shape.items) {
        AttributeNames names = attributeNamesOf(survey, {item});
        std::erase_if(names, [&](std::string_view name) { return uses[name] == shape.items.size(); });
        const auto shares = [&](const auto& kind) {
            return std::ranges::any_of(names,
                                       [&](std::string_view name) { return kind.first.contains(name); });
        };
        if (names.size() < 2 || std::ranges::count_if(kinds, shares) > 1 || kinds.size() > mostParts)
            return {shape};
        const auto known = std::ranges::find_if(kinds, shares);
        auto& [all, alike] =
            known == kinds.end() ? kinds.emplace_back(AttributeNames(), Shape{shape.keys}) : *known;
        all.merge(names);
        alike.items.push_back(item);
    }
    std::vector<Shape> shapes;
    for (auto& [names, alike] : kinds)
        if (shapes.emplace_back(std::move(alike)).items.size() < 2)
            return {shape};
    return shapes;
}

/// Items that lack the type attribute go with the one type whose keys and attributes they have.
bool joinTyped(const Survey& survey, const Shape& untyped, std::vector<ShapeSet>& typed) {
    std::vector<Shape*> alike;
    for (auto& [type, shapes] : typed)
        for (Shape& shape : shapes)
            if (shape.keys == untyped.keys && likeness(attributeNamesOf(survey, shape.items),
                                                       attributeNamesOf(survey, untyped.items)) >= 0.3)
                alike.push_back(&shape);
    double total = 0;
    for (const Shape* shape : alike)
        total += weightOf(shape->items);
    std::erase_if(alike, [&](const Shape* shape) { return isNegligible(weightOf(shape->items), total); });
    if (alike.size() == 1)
        alike[0]->items.insert(alike[0]->items.end(), untyped.items.begin(), untyped.items.end());
    return alike.size() == 1;
}

/// Stops one past the most that an entity is split into.
std::vector<Named<Items>> byValue(const Group& group, std::string_view attribute) {
    std::vector<Named<Items>> sets;
    for (const SampledItem* item : group.items) {
        const std::string value = toDisplayText(item->values[attribute]);
        Named<Items>* known = findNamed(sets, value);
        (known ? *known : sets.emplace_back(Named<Items>{value})).content.push_back(item);
        if (sets.size() > mostParts)
            break;
    }
    return sets;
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

std::vector<Group> groupItems(const Survey& survey, std::vector<std::string> taken) {
    std::map<std::pair<std::string_view, std::uint16_t>, Items> kinds;
    for (const SampledItem* item : survey.usableItems()) {
        const std::string_view type = survey.typeOf(*item);
        kinds[{type, type.empty() ? survey.facetOf(item->row) : Survey::noFacet}].push_back(item);
    }

    std::vector<ShapeSet> typed;
    std::vector<ShapeSet> untyped;
    for (const auto& [kind, items] : kinds) {
        const auto& [type, facet] = kind;
        const std::string_view name = facet == Survey::noFacet ? type : survey.facets[facet].name;
        (type.empty() ? untyped : typed)
            .push_back({std::string(trimmed(name)), shapesOf(survey, items, !type.empty())});
    }
    for (auto& [name, shapes] : untyped) {
        std::erase_if(shapes, [&](const Shape& shape) { return joinTyped(survey, shape, typed); });
        for (const Shape& shape : name.empty() ? std::exchange(shapes, {}) : std::vector<Shape>())
            std::ranges::move(byAttributes(survey, shape), std::back_inserter(shapes));
    }
    std::ranges::move(untyped, std::back_inserter(typed));
    return namedGroups({.survey = &survey}, typed, std::move(taken));
}

std::vector<std::string> splittersOf(const Group& group, const Entity& entity) {
    std::vector<std::string> names;
    for (const Attribute& attribute : entity.attributes) {
        const bool isSimple = attribute.type == AttributeType::String ||
                              attribute.type == AttributeType::Integer ||
                              attribute.type == AttributeType::Boolean;
        if (const std::size_t values =
                isSimple && attribute.stored ? byValue(group, attribute.name).size() : 0;
            values > 1 && values <= mostParts)
            names.push_back(attribute.name);
    }
    return names;
}

std::vector<Group> splitByValue(const Group& whole, const std::string& attribute,
                                std::vector<std::string> taken) {
    std::vector<Group> groups;
    for (auto& [value, items] : byValue(whole, attribute)) {
        const ValueView example = items[0]->values[attribute];
        std::string name = whole.name;
        if (attribute == whole.survey->typeAttribute && !value.empty())
            name = value;
        else if (example.is(Type::String) && isWord(value))
            name = pascalCase(value) + pascalCase(whole.name);
        else if (example)
            name += pascalCase(attribute) + pascalCase(value);
        Group& group = groups.emplace_back(whole);
        group.name = taken.emplace_back(unusedName(name, taken));
        group.items = std::move(items);
        addOnce(group.splitBy, attribute);
        if (group.keyNamespace.empty())
            group.keyNamespace = whole.name;
    }
    return groups;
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
    Group model = group;
    std::vector<Shape> shapes = shapesOf(survey, group.items, false);
    model.hasFixedWords = shapes.size() == 1;
    if (model.hasFixedWords) {
        shapes.clear();
        for (auto& [keys, items] : alike)
            shapes.push_back({keys, std::move(items)});
    }
    // Where only their keys tell the parts apart, their keys name them too.
    const bool isTyped = !group.types()[0].empty();
    return namedGroups(model, {{isTyped ? group.name : "", std::move(shapes)}}, std::move(taken));
}

} // namespace keyloom::infer
