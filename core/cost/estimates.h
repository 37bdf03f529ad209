#pragma once

#include "core/cost/item_sizes.h"
#include "core/cost/shares.h"

namespace keyloom::cost {

/// What a model's production data is expected to be like. The model and the chart must outlive this, and
/// only one thread may use it.
struct Estimates {
    Estimates(const Model& ofModel, const Chart& itsChart)
        : model(ofModel), chart(itsChart), population(ofModel, itsChart), sizes(ofModel, itsChart) {}

    const Model& model;
    const Chart& chart;
    Population population;
    ItemSizes sizes;
};

} // namespace keyloom::cost
