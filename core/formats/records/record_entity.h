#pragma once

#include "core/formats/records/record_import.h"

namespace keyloom {

/// An entity made for a source's columns, and the mapping by which they fill it.
struct RecordEntity {
    Entity entity;
    std::vector<std::string> mapping;
};

/// "order_items.csv" gives "OrderItem", unless the model has one.
std::string entityNameFor(const Model& model, const RecordSource& source);

/// Each attribute has the narrowest type that takes all its values. The id is a column that tells the records
/// apart, or else a generated one.
RecordEntity entityFor(const Model& model, const RecordSource& source, ReadOptions options,
                       RecordImport::Extent extent, Task& task = Task::unwatched());

} // namespace keyloom
