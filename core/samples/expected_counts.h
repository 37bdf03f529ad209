#pragma once

#include "core/samples/references.h"

namespace keyloom::samples {

/// Children per parent, where the model does not say.
constexpr double usualFanOut = 4;

/// How many records an entity has in production, and what that follows from.
struct ExpectedCount {
    enum class From {
        Model,  ///< Its own `count`.
        Parent, ///< The count of `other`, times the fan-out.
        Child,  ///< The count of `other`, over the fan-out.
        Nothing ///< It is taken to be like the rarest entity.
    };
    double count = 0;
    From from = From::Model;
    std::size_t other = 0;
    double fanOut = 1;
    /// The fan-out is only the usual one.
    bool isGuess = false;
    /// Null unless a link joins the two.
    const Link* link = nullptr;
};

/// By the model's entities. An entity that nothing sizes gets at least `fewest`.
std::vector<ExpectedCount> expectedCounts(const Model& model, const Chart& chart,
                                          const References& references, double fewest);

} // namespace keyloom::samples
