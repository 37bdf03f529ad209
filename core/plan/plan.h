#pragma once

#include "core/keys/chart.h"

namespace keyloom {

/// What a read pattern asks for, over records, with its names resolved.
struct Meaning {
    std::string name;
    /// Positions in the chart's entries.
    std::vector<std::size_t> returns;
    std::vector<std::string> given;
    /// May hold parameters.
    Condition where;
    std::string orderBy;
    bool descending = false;
    Range range = Range::None;
    /// The parent whose one record comes first.
    std::optional<std::size_t> with;
    std::vector<std::string> select;
    std::optional<std::int64_t> limit;
    bool consistent = false;
    /// What the caller supplies, each with the type and domain that it obeys: `given`, the range's
    /// bounds, and any other hole in the pattern's conditions.
    std::vector<Attribute> parameters;
    bool operator==(const Meaning&) const = default;
};

/// A parameter that the plan supplies itself, as each whole number from 0 to `count` - 1.
struct ShardFanOut {
    std::string parameter;
    std::uint32_t count = 1;
    bool operator==(const ShardFanOut&) const = default;
};

/// How a read is done, over keys. In the key condition, templates and bare parameters are rendered as
/// keys are. In the filter, a bare parameter keeps its type.
struct Plan {
    enum class Operation { GetItem, Query, Scan };
    Operation operation = Operation::Query;
    /// Positions in the chart's tables, and in that table's indexes.
    std::size_t table = 0;
    std::size_t index = 0;
    /// For GetItem, an equality on each table key. Empty for Scan.
    Condition keyCondition;
    Condition filter;
    /// The direction of the read, which an inverted key makes the opposite of the meaning's.
    bool descending = false;
    /// One request for each combination; the results are merged by sort key.
    std::vector<ShardFanOut> shards;
    bool handWritten = false;
    bool operator==(const Plan&) const = default;
};

} // namespace keyloom
