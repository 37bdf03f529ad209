#pragma once

#include "core/keys/chart.h"
#include "core/query/read_request.h"

namespace keyloom {

/// What a read pattern asks for, over records, with its names resolved.
struct Meaning {
    std::string name;
    /// Positions in the chart's entries. Empty if the pattern is only a hand-written plan.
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
    /// The parameters that may hold no character of the delimiter, as their attributes may not.
    std::vector<std::string> delimiterFree;
    /// A position in the chart's tables.
    std::size_t table = 0;

    /// `returns`, then `with`.
    std::vector<std::size_t> entries() const {
        std::vector<std::size_t> all = returns;
        if (with)
            all.push_back(*with);
        return all;
    }
    bool operator==(const Meaning&) const = default;
};

/// A parameter that the plan supplies itself, as each whole number from 0 to `count` - 1.
struct ShardFanOut {
    std::string parameter;
    std::uint32_t count = 1;
    bool operator==(const ShardFanOut&) const = default;
};

/// How a read is done, over keys. Holes name the meaning's parameters, or the fan-outs'.
///
/// In the key condition, a template or a bare parameter goes through a TemplateRenderer with the
/// parameters' attributes, the key's type and the chart's delimiter, exactly as a record's key does.
/// Parameters that it refuses, or that make a key empty or too long, are refused.
///
/// In the filter and in `where`, a bare parameter without filters is its admitted value, with its type: a
/// timestamp stays as it was given. Anything else is a string from a TemplateRenderer with no delimiter,
/// so '{at}' is the timestamp's key form.
struct Plan {
    using Operation = ReadOperation;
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
