#pragma once

#include "core/store/table_items.h"

#include <map>

namespace keyloom {

/// What a query or an example says of a row.
enum class RowMark : std::uint8_t { None, Returned, Dropped, Missing, Extra, Misplaced, Clashing };

/// Marks by the record behind each item, so that they hold on every index, and while keys are redone.
class MarkedRows {
public:
    void set(const TableItems& items, std::size_t table, ItemId id, RowMark mark) {
        const ItemOrigin origin = items.origin(id);
        std::vector<RowMark>& rows = m_rows[{table, origin.entry}];
        if (rows.size() <= origin.row)
            rows.resize(origin.row + 1);
        rows[origin.row] = mark;
    }

    RowMark at(std::size_t table, const ItemOrigin& origin) const {
        const auto found = m_rows.find({table, origin.entry});
        return found != m_rows.end() && origin.row < found->second.size() ? found->second[origin.row]
                                                                          : RowMark::None;
    }

private:
    /// By table and chart entry.
    std::map<std::pair<std::size_t, std::optional<std::size_t>>, std::vector<RowMark>> m_rows;
};

} // namespace keyloom
