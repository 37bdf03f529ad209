#include "core/samples/record_counts.h"

#include "core/support/lists.h"

#include <cmath>
#include <numeric>

namespace keyloom::samples {
namespace {

using Kind = Ingredient::Kind;

/// Random pairs repeat too often to fill more of all possible ones.
constexpr double reachableShare = 0.6;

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

void shareOutRecords(const Model& model, const std::vector<ExpectedCount>& expected, Recipes& recipes,
                     std::size_t total) {
    const auto all = static_cast<double>(total);
    const double few =
        std::clamp(std::floor(all / static_cast<double>(2 * expected.size() + 1)), std::min(all, 1.0), 3.0);
    const auto shareOut = [&](double scale) {
        std::size_t sum = 0;
        for (Recipe& recipe : recipes.of)
            recipe.count = 0;
        for (const std::size_t entity : recipes.order) {
            const double fewest = std::min(few, std::ceil(model.entities[entity].count.value_or(few)));
            const double wanted =
                std::clamp(std::round(expected[entity].count * scale), std::max(fewest, 0.0), all);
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
