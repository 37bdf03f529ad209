#pragma once

#include "core/check/report.h"

namespace keyloom {

/// A finding's witness as items, apart from the model's samples.
struct Example {
    /// Holds the witness's items and no others.
    std::shared_ptr<const ItemStore> store;
    /// Where to look: positions in the chart's tables, and in that table's indexes.
    std::size_t table = 0;
    std::size_t index = 0;
    /// The items at fault, by the witness's records.
    std::vector<ItemOrigin> items;
    Witness::Fault fault = Witness::Fault::Missing;
    /// "ordersOfUser with shopId 1 and userId 1 returns this item, but should not."
    std::string caption;
    /// The key condition with the parameters filled in; empty if there is none.
    std::string keyCondition;
};

/// `finding` is the report's, and has a witness.
Example exampleOf(const Report& report, const Finding& finding);

/// An edit: adds the witness's records to the samples, and makes its parameters the pattern's example.
void keepExample(Model& model, const Finding& finding);

} // namespace keyloom
