#pragma once

#include "core/keys/chart.h"

namespace keyloom {

/// One thing that an edit changes. Empty text is a field that is not there.
struct FieldChange {
    /// "Ticket · SK", "ordersOfUser · keyCondition".
    std::string place;
    std::string before;
    std::string after;
    bool operator==(const FieldChange&) const = default;
};

/// The key templates, then the fields of indexes, entities, links and patterns. Each chart is its model's.
std::vector<FieldChange> changesBetween(const Model& before, const Chart& chartBefore, const Model& after,
                                        const Chart& chartAfter);

/// A change for each entity and index, with both of its keys: "Ticket · GSI1", "Org#{orgId} / {openedAt}".
std::vector<FieldChange> indexChangesBetween(const Chart& before, const Chart& after);

/// Whether some record would get other key attributes.
bool keysDiffer(const Chart& before, const Chart& after);

} // namespace keyloom
