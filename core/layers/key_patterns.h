#pragma once

#include "core/keys/chart.h"

// Regular expressions for an entity's keys, in the syntax that JavaScript and Python share.
namespace keyloom::layers {

/// Whether the item does not hold the attribute under its own name, with its own type.
bool isHidden(const ChartEntry& entry, const TableLayout& table, const Attribute& attribute);

/// A way to read hidden attributes out of a key or a computed attribute.
struct ReadBack {
    std::string source;
    /// With a group for each of `into`.
    std::string pattern;
    std::vector<std::string> into;
    /// The digits of those that count down.
    std::vector<Named<std::uint32_t>> inverted;
    /// Those of `into` that the source holds whenever the record has them.
    std::vector<std::string> certain;
};

/// Only holes that lose nothing, and whose text can be told from their neighbours', are read back.
std::vector<ReadBack> readBacksOf(const Chart& chart, const ChartEntry& entry);

/// What every value of one of the entry's string keys matches.
std::string shapeOf(const Chart& chart, const ChartEntry& entry, std::size_t key);
/// Whether no primary key matches the shapes of both entries.
bool shapesDiffer(const Chart& chart, const ChartEntry& first, const ChartEntry& second);

} // namespace keyloom::layers
