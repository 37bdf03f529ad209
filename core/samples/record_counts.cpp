#include "core/samples/record_counts.h"

#include "core/support/lists.h"

#include <cmath>
#include <numeric>

namespace keyloom::samples {
namespace {

using Kind = Ingredient::Kind;

constexpr double usualFanOut = 4;
/// Random pairs repeat too often to fill more of all possible ones.
constexpr double reachableShare = 0.6;

double fanOutOf(const Reference& reference) {
    return reference.link ? reference.link->fanOut.value_or(usualFanOut) : reference.isCopy ? 1 : usualFanOut;
}

/// How many records each entity has in production, or would have beside those whose count is known.
std::vector<double> weightsOf(const Model& model, const Recipes& recipes) {
    std::vector<std::optional<double>> known;
    known.reserve(model.entities.size());
    for (const Entity& entity : model.entities)
        known.push_back(entity.count);
    for (auto entity = recipes.order.rbegin(); entity != recipes.order.rend(); ++entity)
        for (const Reference& reference : recipes.of[*entity].references)
            if (known[*entity] && !known[reference.source] && fanOutOf(reference) > 0)
                known[reference.source] = *known[*entity] / fanOutOf(reference);
    double smallest = 0;
    for (const auto& count : known)
        if (count > 0 && (smallest == 0 || count < smallest))
            smallest = *count;

    std::vector<double> weights(known.size());
    for (const std::size_t entity : recipes.order) {
        const std::vector<Reference>& references = recipes.of[entity].references;
        auto sizing = std::ranges::find_if(
            references, [](const Reference& each) { return each.link && each.link->fanOut; });
        const bool hasFanOut = sizing != references.end();
        sizing = hasFanOut ? sizing : references.begin();
        if (model.entities[entity].count || (known[entity] && !hasFanOut))
            weights[entity] = *known[entity];
        else
            weights[entity] =
                references.empty() ? std::max(smallest, 1.0) : weights[sizing->source] * fanOutOf(*sizing);
        weights[entity] = std::clamp(weights[entity], 0.0, 1e30);
    }
    return weights;
}

/// How many of the source's records suit a record once the earlier references are chosen.
double choicesOf(const Recipe& recipe, const Reference& reference, const Recipes& recipes) {
    double groups = 1;
    for (const Recipe& other : recipes.of) {
        const auto isMatched = [&](const std::string& name) {
            return std::ranges::any_of(reference.matched,
                                       [&](const auto& share) { return share.from == name; });
        };
        if (&other != &recipe && !other.entry->identity.empty() &&
            std::ranges::all_of(other.entry->identity, isMatched))
            groups = std::max(groups, static_cast<double>(other.count));
    }
    return std::max(1.0, static_cast<double>(recipes.of[reference.source].count) / groups);
}

double capacityOf(const Recipe& recipe, const Recipes& recipes) {
    double least = recipe.entry->fault.empty() ? HUGE_VAL : 0;
    for (const Reference& reference : recipe.references) {
        const Recipe& source = recipes.of[reference.source];
        const auto counter =
            positionOf(source.entry->attributes, reference.link ? reference.link->counter : "");
        if (source.count == 0 && !reference.isOptional)
            return 0;
        if (counter && source.ingredients[*counter].maker.scale())
            least =
                std::min(least, static_cast<double>(source.count) *
                                    static_cast<double>(source.ingredients[*counter].maker.scale()->high()));
    }
    for (const std::vector<std::size_t>& group : recipe.distinct) {
        std::vector<double> factors;
        for (const std::size_t slot : group)
            if (recipe.ingredients[slot].kind <= Kind::Numbered)
                factors.push_back(recipe.ingredients[slot].maker.capacity());
        for (const Reference& reference : recipe.references)
            if (std::ranges::any_of(reference.taken,
                                    [&](const auto& share) { return contains(group, share.slot); }))
                factors.push_back(choicesOf(recipe, reference, recipes));
        std::erase(factors, 1.0);
        least = std::min(least, std::accumulate(factors.begin(), factors.end(),
                                                factors.size() > 1 ? reachableShare : 1, std::multiplies()));
    }
    return least;
}

} // namespace

void shareOutRecords(const Model& model, Recipes& recipes, std::size_t total) {
    const std::vector<double> weights = weightsOf(model, recipes);
    const auto all = static_cast<double>(total);
    const double few =
        std::clamp(std::floor(all / static_cast<double>(2 * weights.size() + 1)), std::min(all, 1.0), 3.0);
    const auto shareOut = [&](double scale) {
        std::size_t sum = 0;
        for (Recipe& recipe : recipes.of)
            recipe.count = 0;
        for (const std::size_t entity : recipes.order) {
            const double fewest = std::min(few, std::ceil(model.entities[entity].count.value_or(few)));
            const double wanted = std::clamp(std::round(weights[entity] * scale), std::max(fewest, 0.0), all);
            sum += recipes.of[entity].count = static_cast<std::size_t>(
                std::min(wanted, std::max(capacityOf(recipes.of[entity], recipes), 0.0)));
        }
        return sum;
    };
    // The sum grows with the scale, which is found by halving the range of its logarithm.
    double low = -120;
    double high = 60;
    while (high - low > 1e-8) {
        const double middle = (low + high) / 2;
        (shareOut(std::exp2(middle)) < total ? low : high) = middle;
    }
    shareOut(std::exp2(high));
}

} // namespace keyloom::samples
