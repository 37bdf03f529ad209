#pragma once

#include "core/keys/chart.h"

namespace keyloom {

/// A row of the entity tree.
struct OutlineRow {
    std::size_t depth = 0;
    /// What selecting it selects: on an index, a child stands for its link.
    Subject subject;
    std::string title;
    std::string note;
    /// The entity that it shows, as a position in the model.
    std::optional<std::size_t> entity;
    std::string table;
    /// The index that it is, or is listed under.
    std::string index;
    bool operator==(const OutlineRow&) const = default;
};

/// Each table with its entities nested by link, then its indexes with theirs. Parents come before children.
std::vector<OutlineRow> outlineOf(const Model& model, const Chart& chart);

} // namespace keyloom
