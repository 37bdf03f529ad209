#include "core/infer/type_attribute.h"

#include "core/infer/segments.h"
#include "core/infer/shapes.h"
#include "core/infer/words.h"
#include "core/samples/names.h"
#include "core/support/lists.h"
#include "core/support/text.h"

#include <map>

namespace keyloom::infer {
namespace {

/// What an attribute's name suggests, the strongest first.
enum class Promise { Entity, Type, None };

Promise promiseOf(std::string_view name) {
    static const auto entity =
        samples::wordsIn("entitytype entity entityname typename edbe et recordtype rowtype");
    if (name == "_type" || name == "__type" || contains(entity, toLower(camelCase(name))))
        return Promise::Entity;
    return samples::NameWords(name).endsIn("type kind model entity discriminator class") ? Promise::Type
                                                                                         : Promise::None;
}

using ByValue = std::map<std::string_view, Items>;

ByValue byType(const Survey& survey, const Items& items) {
    ByValue groups;
    for (const SampledItem* item : items)
        if (const std::string_view type = survey.typeOf(*item); !type.empty())
            groups[type].push_back(item);
    return groups;
}

/// Whether a word in the item's table keys stands for its type.
bool keysEcho(const Survey& survey, const SampledItem& item, std::string_view type) {
    for (const std::size_t key : survey.table.primary().keys())
        for (const std::string_view segment :
             segmentsOf(item.values[survey.table.keys[key].name].bytes(), survey.delimiter))
            if (const std::string_view word = isWord(segment) ? segment : stemOf(segment);
                standsFor(word, type) ||
                (word.size() > 3 && toLower(type).find(toLower(word)) != std::string::npos))
                return true;
    const std::uint16_t facet = survey.facetOf(item.row);
    return standsFor(type, facet == Survey::noFacet ? survey.table.name : survey.facets[facet].name);
}

/// The weight of the items that differ in nothing but type from a more common kind.
double confusedWeight(const Survey& survey, const std::vector<Shape>& shapes) {
    double confused = 0;
    for (const Shape& shape : shapes) {
        std::vector<std::pair<double, AttributeNames>> kinds;
        for (const auto& [type, items] : byType(survey, shape.items))
            kinds.emplace_back(weightOf(items), attributeNamesOf(survey, items));
        std::ranges::sort(kinds, std::greater());
        for (auto kind = kinds.begin(); kind != kinds.end(); ++kind)
            if (std::any_of(kinds.begin(), kind,
                            [&](const auto& other) { return likeness(other.second, kind->second) > 0.6; }))
                confused += kind->first;
    }
    return confused;
}

bool spellsOutLabels(const std::vector<Shape>& shapes) {
    return std::ranges::all_of(shapes, [](const Shape& shape) {
        return std::ranges::any_of(shape.keys, [](const std::vector<Token>& tokens) {
            return tokens[0].kind == Token::Kind::Constant && tokens[0].text.size() > 3 &&
                   !isFiller(tokens[0].text);
        });
    });
}

/// For the survey's own choice of type attribute.
bool namesEntities(const Survey& survey, const Items& items, Promise promise) {
    const ByValue types = byType(survey, items);
    double typed = 0;
    std::size_t echoed = 0;
    for (const auto& [type, alike] : types) {
        if (promise != Promise::Entity && (!isLetter(type[0]) || types.size() > 400))
            return false;
        typed += weightOf(alike);
        echoed += keysEcho(survey, *alike[0], type) ? 1 : 0;
    }
    const double total = weightOf(items);
    if (promise == Promise::Entity)
        return typed > 0 && (2 * typed >= total || echoed == types.size());
    if (2 * typed < total || (promise == Promise::None && (types.size() < 2 || echoed < types.size())))
        return false;
    const std::vector<Shape> shapes = shapesOf(survey, items, false);
    if (echoed == 0 && (spellsOutLabels(shapes) || types.size() == 1))
        return false;
    if (promise == Promise::None)
        return confusedWeight(survey, {{{}, items}}) == 0;
    return confusedWeight(survey, shapes) <= (2 * echoed > types.size() ? 0.3 : 0.1) * typed;
}

} // namespace

void findTypeAttribute(Survey& survey) {
    survey.typeAttribute.clear();
    const Items items = survey.usableItems();
    std::vector<std::pair<Promise, std::string>> candidates;
    std::map<std::string_view, std::size_t> uses;
    for (const SampledItem* item : items)
        for (const Field& field : item->values.fields())
            uses[field.name] += field.value.is(Type::String) ? 1 : 0;
    for (const auto& [name, count] : uses)
        if (20 * count >= items.size() && survey.isData(name) && !survey.isTableKey(name) &&
            !(promiseOf(name) == Promise::None && namesQuality(name)))
            candidates.emplace_back(promiseOf(name), name);
    std::ranges::stable_sort(candidates, {},
                             [](const auto& each) { return std::pair(each.first, each.second.size()); });
    for (const auto& [promise, name] : candidates) {
        survey.typeAttribute = name;
        if (namesEntities(survey, items, promise))
            return;
    }
    survey.typeAttribute.clear();
}

} // namespace keyloom::infer
