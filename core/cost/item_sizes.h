#pragma once

#include "core/cost/working.h"
#include "core/keys/chart.h"

namespace keyloom::cost {

/// The mean size of an entry's items: `itemBytes`, or else that of its samples, or else what its types
/// suggest. Each is worked out when first asked for, so only one thread may use this.
class ItemSizes {
public:
    /// Both must outlive this.
    ItemSizes(const Model& model, const Chart& chart);

    /// Of the item, or of its entry in an index of its table. Without the 100 bytes that storage adds.
    double bytes(std::size_t entry, std::size_t index = 0, Working* working = nullptr) const;

private:
    struct Field {
        /// Empty for what `itemBytes` allows and no attribute accounts for.
        std::string name;
        /// With its name.
        double bytes = 0;
    };
    struct Breakdown {
        std::vector<Field> fields;
        double total = 0;
        /// How many were measured.
        std::size_t samples = 0;
    };

    const Breakdown& breakdownOf(std::size_t entry) const;
    Breakdown fromSamples(std::size_t entry) const;
    Breakdown fromTypes(std::size_t entry) const;
    static void fitTo(double total, const ChartEntry& entry, Breakdown& breakdown);

    const Model& m_model;
    const Chart& m_chart;
    mutable std::vector<std::optional<Breakdown>> m_breakdowns;
};

} // namespace keyloom::cost
