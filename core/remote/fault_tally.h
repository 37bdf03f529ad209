#pragma once

#include "core/remote/item_audit.h"
#include "core/remote/remark.h"

#include <map>

namespace keyloom {

/// Counts the faults of one table's items by kind, entity and attributes, and keeps a few of each.
class FaultTally {
public:
    /// The chart must outlive this.
    FaultTally(const Chart& chart, std::size_t table) : m_chart(chart), m_table(chart.tables[table]) {}

    void add(ValueView item, const AuditedItem& audited);
    std::vector<Remark> remarks() const;

private:
    using Group = std::tuple<ItemFault::Kind, std::optional<std::size_t>, std::vector<std::string>>;
    struct Tally {
        std::size_t count = 0;
        /// The first in order, whichever page came first.
        std::vector<std::string> examples;
    };

    const Chart& m_chart;
    const TableLayout& m_table;
    std::map<Group, Tally> m_groups;
};

} // namespace keyloom
