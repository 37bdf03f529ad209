#pragma once

#include "core/keys/item_reading.h"

namespace keyloom {

/// One way in which a stored item is not what the model would have written.
struct ItemFault {
    enum class Kind {
        NoEntity,
        WrongTableKey,
        StaleIndexKey,
        MissingIndexKey,
        StrayIndexKey,
        MissingType,
        InvalidAttribute
    };
    Kind kind = Kind::NoEntity;
    std::string attribute;
    /// Words that follow the item's key.
    std::string detail;
};

/// A stored item, understood.
struct AuditedItem {
    /// The chart's entry that it belongs to. Absent if there is none.
    std::optional<std::size_t> entry;
    /// Other entries that fit as well.
    std::vector<std::size_t> rivals;
    /// With the values that only its keys hold.
    Value record;
    /// Attributes whose values the item does not give away. The record may hold a guess.
    std::vector<std::string> unknown;
    std::vector<ItemFault> faults;
};

/// Holds the stored items of one table against the chart, which must outlive it. Nothing is filled in by a
/// default or a generator, and a key is judged only where its inputs are known.
class ItemAuditor {
public:
    ItemAuditor(const Chart& chart, std::size_t table);
    ~ItemAuditor();

    AuditedItem audit(ValueView item) const;

private:
    class EntryAuditor;

    const TableLayout& m_table;
    EntityFinder m_finder;
    /// By the chart's entries; null for another table's.
    std::vector<std::unique_ptr<EntryAuditor>> m_entries;
};

} // namespace keyloom
