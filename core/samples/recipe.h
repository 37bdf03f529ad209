#pragma once

#include "core/samples/references.h"
#include "core/samples/value_maker.h"

namespace keyloom::samples {

/// Where one attribute's values come from.
struct Ingredient {
    enum class Kind {
        Any,
        Pooled,   ///< One of a few values, so that records share partitions.
        Serial,   ///< Another for each record.
        Numbered, ///< Another for each child of a parent.
        Taken,    ///< From a reference.
        Counter,
        Computed
    };
    Kind kind = Kind::Any;
    ValueMaker maker;
    /// The attribute whose presence it follows: itself, unless it is `presentWith` another.
    std::size_t leader = 0;
    /// A table key needs it, even if it is optional.
    bool isNeeded = false;
};

/// How one entity's records are made.
struct Recipe {
    const ChartEntry* entry = nullptr;
    std::vector<Reference> references;
    /// By the entry's attributes.
    std::vector<Ingredient> ingredients;
    /// Attributes that no two records have all alike: the identity, the table key's, and each unique one.
    std::vector<std::vector<std::size_t>> distinct;
    std::size_t count = 0;
};

struct Recipes {
    /// By the model's entities.
    std::vector<Recipe> of;
    std::vector<std::size_t> order;
};

/// The counts add up to about `total`. The result points into the model and the chart.
Recipes planRecipes(const Model& model, const Chart& chart, std::size_t total, std::uint64_t seed);

} // namespace keyloom::samples
