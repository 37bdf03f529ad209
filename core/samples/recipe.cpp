#include "core/samples/recipe.h"

#include "core/samples/record_counts.h"
#include "core/support/lists.h"

namespace keyloom::samples {
namespace {

using Kind = Ingredient::Kind;
using Slots = std::vector<std::size_t>;

/// A computed attribute stands for its inputs.
void addSlots(const Recipe& recipe, const std::vector<std::string>& names, Slots& slots) {
    for (const std::string& name : names) {
        const auto slot = positionOf(recipe.entry->attributes, name);
        if (slot && recipe.ingredients[*slot].kind == Kind::Computed)
            addSlots(recipe, Template::parse(recipe.entry->attributes[*slot].computed).attributes(), slots);
        else if (slot)
            addOnce(slots, *slot);
    }
}

std::size_t leaderOf(const std::vector<Attribute>& attributes, std::size_t slot) {
    Slots chain;
    for (std::optional next = slot; next; next = positionOf(attributes, attributes[*next].presentWith)) {
        if (const auto loop = std::ranges::find(chain, *next); loop != chain.end())
            return *std::min_element(loop, chain.end());
        chain.push_back(*next);
    }
    return chain.back();
}

/// Makes one attribute of the group tell the records apart, unless one already does.
void chooseSerial(Recipe& recipe, const Slots& group) {
    const auto merit = [&](std::size_t slot) {
        const Ingredient& ingredient = recipe.ingredients[slot];
        const bool isOwnId =
            NameWords(recipe.entry->attributes[slot].name).startsWith(NameWords(recipe.entry->name));
        return std::tuple(ingredient.kind == Kind::Serial || ingredient.kind == Kind::Numbered,
                          std::min(ingredient.maker.capacity(), 1000.0), isOwnId);
    };
    std::optional<std::size_t> best;
    for (const std::size_t slot : group)
        if (recipe.ingredients[slot].kind <= Kind::Numbered && (!best || merit(slot) >= merit(*best)))
            best = slot;
    if (!best)
        return;
    const auto isInGroup = [&](const Reference::Share& share) { return contains(group, share.slot); };
    const bool hasParent =
        !recipe.references.empty() && std::ranges::any_of(recipe.references[0].taken, isInGroup);
    Ingredient& chosen = recipe.ingredients[*best];
    // Line numbers, versions and days start again under each parent; ids do not.
    const bool restarts = hasParent && chosen.kind != Kind::Serial && chosen.maker.capacity() < 1e7;
    const bool isCounting = hasParent && chosen.kind != Kind::Serial && chosen.maker.scale() &&
                            !chosen.maker.scale()->isTime() &&
                            !NameWords(recipe.entry->attributes[*best].name).endsIn("id");
    chosen.kind = restarts || isCounting ? Kind::Numbered : Kind::Serial;
}

void addDistinctGroups(Recipe& recipe, const TableLayout& table) {
    const ChartEntry& entry = *recipe.entry;
    Slots identity;
    addSlots(recipe, entry.identity, identity);
    Slots inKey;
    for (const std::size_t key : table.primary().keys())
        for (const KeyCase& each : entry.keys[key].cases)
            addSlots(recipe, each.text.attributes(), inKey);
    for (const Attribute& attribute : entry.attributes)
        if (attribute.unique)
            addSlots(recipe, {attribute.name}, recipe.distinct.emplace_back());
    if (!identity.empty())
        recipe.distinct.push_back(identity);
    // With no key at all, as in a brief that is yet to be designed, the identity is all there is.
    if (entry.isIn(table.primary()))
        recipe.distinct.push_back(inKey);
    for (const Slots& group : recipe.distinct)
        chooseSerial(recipe, group);
    for (const Slots& needed : {identity, inKey})
        for (const std::size_t slot : needed)
            recipe.ingredients[recipe.ingredients[slot].leader].isNeeded = true;
}

Recipe recipeOf(const Model& model, const Chart& chart, const ChartEntry& entry,
                std::vector<Reference> references, AttributeUses& uses, std::uint64_t seed) {
    Recipe recipe{&entry, std::move(references)};
    for (const Attribute& attribute : entry.attributes) {
        const auto counts = [&](const Link& link) {
            return link.parent == entry.name && link.counter == attribute.name;
        };
        Kind kind = std::ranges::any_of(model.links, counts) ? Kind::Counter : Kind::Any;
        kind = attribute.computed.empty() || !entry.fault.empty() ? kind : Kind::Computed;
        recipe.ingredients.push_back(
            {kind, ValueMaker(entry, attribute, uses[attribute.name], chart.delimiter, seed),
             leaderOf(entry.attributes, recipe.ingredients.size())});
    }
    for (const Reference& reference : recipe.references)
        for (const Reference::Share& share : reference.taken)
            if (Kind& kind = recipe.ingredients[share.slot].kind; kind != Kind::Computed)
                kind = Kind::Taken;
    addDistinctGroups(recipe, chart.tableOf(entry));
    for (std::size_t slot = 0; slot < entry.attributes.size(); ++slot) {
        const Attribute& attribute = entry.attributes[slot];
        Ingredient& ingredient = recipe.ingredients[slot];
        const bool isText = !ingredient.maker.scale() && ingredient.maker.capacity() > 1000;
        const bool groups =
            NameWords(attribute.name).endsIn("id") || (isText && contains(entry.identity, attribute.name));
        if (ingredient.kind == Kind::Any &&
            (attribute.distinct || (groups && attribute.generate == Generator::None)))
            ingredient.kind = Kind::Pooled;
    }
    return recipe;
}

} // namespace

Recipes planRecipes(const Model& model, const Chart& chart, std::size_t total, std::uint64_t seed) {
    References references = findReferences(model, chart);
    const std::vector<ExpectedCount> expected = expectedCounts(model, chart, references, 1);
    AttributeUses uses = findAttributeUses(model, chart);
    Recipes recipes{{}, references.order};
    for (std::size_t entity = 0; entity < model.entities.size(); ++entity)
        recipes.of.push_back(
            recipeOf(model, chart, chart.entries[entity], std::move(references.of[entity]), uses, seed));
    shareOutRecords(model, expected, recipes, total);
    return recipes;
}

} // namespace keyloom::samples
