#pragma once

#include "core/cost/estimates.h"
#include "core/cost/prices.h"
#include "core/design/name_sets.h"

namespace keyloom {
struct PlannedPattern;
}

namespace keyloom::design {

/// Quick figures by which the search compares keys that no model has yet. A finished design gets the real
/// bill. Where the model states no rate, a small one stands in, so that less work still wins.
class Workload {
public:
    /// All must outlive this.
    Workload(const Model& model, const Chart& chart, const cost::Prices& prices);

    const cost::Population& population() const { return m_estimates.population; }
    /// The records of the entries that one value of `fixed` and the condition leave.
    double matching(const Positions& entries, const Names& fixed, const Condition& condition) const;
    /// The items that one call reads if its key holds `fixed` and `keyed`, and those that it returns.
    double examined(const PlannedPattern& read, const Names& fixed, const Condition& keyed) const;
    double returned(const PlannedPattern& read) const;

    /// Of an item, or of an index entry that projects these attributes.
    double bytes(std::size_t entry, const Names& projected = {}) const;
    double readUsd(const PlannedPattern& read, double units) const;
    double storageUsd(std::size_t entry, double bytesEach) const;
    double usdPerByte(std::size_t entry, const std::vector<PlannedPattern>& reads) const;

    struct Writes {
        double usd = 0;
        double peakUnits = 0;
    };
    /// What the entity's writes do to an index whose keys are made from `inputs`.
    Writes writesTo(std::size_t entry, const Names& inputs, const Names& projected) const;
    /// The busiest partition's share of the entity's writes.
    double busiestShare(std::size_t entry, const Names& partition) const;

    static double peakOf(const Pattern& pattern);

private:
    cost::Estimates m_estimates;
    const cost::Prices& m_prices;
    /// By the chart's entries.
    std::vector<std::vector<const Pattern*>> m_writes;
};

} // namespace keyloom::design
