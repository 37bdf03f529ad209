#pragma once

#include "core/model/model.h"

// When a Workbench table's items become samples, their order and their spelling would be lost. The trail
// keeps both among the table's notes, so that the export can list each item as it came.
namespace keyloom::workbench {

/// Notes the table's literal items, some of which are about to go to these entities. It does nothing for a
/// table that did not come from Workbench.
void leaveTrail(Table& table, const std::vector<std::string>& entities);

/// Puts items back as the trail has them. The table must outlive it.
class Trail {
public:
    explicit Trail(const Table& table);

    bool empty() const { return m_steps.empty(); }
    bool hasEntity(std::string_view name) const;
    /// Items are maps of DynamoDB values.
    bool hasItem(ValueView item) const;
    /// The table's literal items and these, in DynamoDB JSON. Those that are not on the trail come last.
    RecordSet listed(const std::vector<Value>& items) const;

private:
    struct Step {
        std::size_t position = 0;
        ValueView order;
        ValueView spellings;
    };

    Value spelled(ValueView item) const;

    const Table& m_table;
    ValueView m_notes;
    std::vector<ValueView> m_orders;
    /// By the digest of an item's key. Only a faulty file has several steps for one.
    std::unordered_map<std::string_view, std::vector<Step>> m_steps;
};

} // namespace keyloom::workbench
