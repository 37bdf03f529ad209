#pragma once

#include "core/keys/chart.h"

namespace keyloom::samples {

/// A record of another entity that a record takes values from: a parent, an original, or one that it names.
struct Reference {
    struct Share {
        /// A position in the taker's attributes.
        std::size_t slot = 0;
        std::string from;
    };

    std::size_t source = 0;
    /// Null unless a link states it.
    const Link* link = nullptr;
    bool isCopy = false;
    /// Values that earlier references gave, and that the chosen record must have too.
    std::vector<Share> matched;
    std::vector<Share> taken;
    /// Everything in `taken` may be absent.
    bool isOptional = false;
};

struct References {
    /// By the model's entities.
    std::vector<std::vector<Reference>> of;
    /// Every entity, after those that it refers to.
    std::vector<std::size_t> order;
};

/// The result points into the model.
References findReferences(const Model& model, const Chart& chart);

} // namespace keyloom::samples
