#pragma once

#include "core/exports/export_input.h"
#include "core/query/read_request.h"
#include "core/store/item_store.h"

namespace keyloom {

/// A change to one item, with only constants in it.
struct ItemWrite {
    enum class Kind { Put, Update, Delete };
    Kind kind = Kind::Put;
    /// A position in the chart's tables.
    std::size_t table = 0;
    /// Maps. `values` is a put's item, or what an update sets.
    Value key;
    Value values;
    Value adds;
    std::vector<std::string> removes;
    /// A put must find no item with the key, and the others must find one.
    bool checksExistence = false;
    /// What else must hold of that item.
    Condition condition;
};

/// What a pattern sends to DynamoDB for one set of values.
struct PatternCall {
    std::shared_ptr<const ItemStore> store;
    /// The values in use, as a map by parameter.
    Value parameters;
    /// One, or one for each shard. None for a write.
    std::vector<ReadRequest> reads;
    /// More than one make a transaction.
    std::vector<ItemWrite> writes;
    /// What is left to the caller.
    Warnings warnings;
};

/// Throws an Error for a wrong name or value, and a DesignFault for a pattern that no call can carry out.
PatternCall callOf(const ExportInput& input, Task& task);

} // namespace keyloom
