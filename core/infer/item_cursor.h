#pragma once

#include "core/model/records.h"

#include <deque>

namespace keyloom::infer {

/// Reads literal items as DynamoDB values. Strings and whole numbers are not copied.
class ItemCursor {
public:
    struct Entry {
        /// The same for one name in all blocks: a position in `names`.
        std::uint32_t name = 0;
        ValueView value;
    };

    /// `names` holds every name in `items`. Both must outlive this.
    ItemCursor(const RecordSet& items, const std::vector<std::string>& names);

    /// Rows must come in ascending order. The values stay valid until `release`.
    void moveTo(std::size_t row);
    void release() { m_decoded.clear(); }

    const std::vector<Entry>& entries() const { return m_entries; }
    /// Absent for a name that the item lacks, or that is past the end of `names`.
    ValueView operator[](std::size_t name) const {
        return name < m_values.size() ? m_values[name] : ValueView();
    }

private:
    ValueView decoded(ValueView json);

    const RecordSet& m_items;
    std::unordered_map<std::string_view, std::uint32_t> m_positions;
    std::size_t m_block = 0;
    std::size_t m_firstRow = 0;
    /// By the block's name ids.
    std::vector<std::uint32_t> m_nameOfId;
    std::vector<Entry> m_entries;
    std::vector<ValueView> m_values;
    std::deque<Value> m_decoded;
};

} // namespace keyloom::infer
